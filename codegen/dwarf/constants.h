// The numbers of DWARF 5, chapter 7, that huecc uses. DW_TAG_array_type is tag::kArrayType.
#pragma once

#include <cstdint>

namespace huecc::codegen::dwarf {

constexpr unsigned kVersion = 5;
constexpr uint8_t kCompileUnitHeader = 1;
constexpr uint8_t kLanguageC11 = 0x1d;

namespace tag {
constexpr uint8_t kArrayType = 0x01, kEnumerationType = 0x04, kFormalParameter = 0x05,
                  kLexicalBlock = 0x0b, kMember = 0x0d, kPointerType = 0x0f, kCompileUnit = 0x11,
                  kStructureType = 0x13, kSubroutineType = 0x15, kTypedef = 0x16, kUnionType = 0x17,
                  kUnspecifiedParameters = 0x18, kInlinedSubroutine = 0x1d, kSubrangeType = 0x21,
                  kBaseType = 0x24, kConstType = 0x26, kEnumerator = 0x28, kSubprogram = 0x2e,
                  kVariable = 0x34, kVolatileType = 0x35, kRestrictType = 0x37, kAtomicType = 0x47;
}

namespace attribute {
constexpr uint16_t kLocation = 0x02, kName = 0x03, kByteSize = 0x0b, kBitSize = 0x0d,
                   kStmtList = 0x10, kLowPc = 0x11, kHighPc = 0x12, kLanguage = 0x13,
                   kCompDir = 0x1b, kConstValue = 0x1c, kInline = 0x20, kProducer = 0x25,
                   kPrototyped = 0x27, kAbstractOrigin = 0x31, kCount = 0x37,
                   kDataMemberLocation = 0x38, kDeclFile = 0x3a, kDeclLine = 0x3b,
                   kDeclaration = 0x3c, kEncoding = 0x3e, kExternal = 0x3f, kFrameBase = 0x40,
                   kType = 0x49, kRanges = 0x55, kCallColumn = 0x57, kCallFile = 0x58,
                   kCallLine = 0x59, kDataBitOffset = 0x6b, kGnuVector = 0x2107;
}

namespace form {
constexpr uint8_t kAddr = 0x01, kData4 = 0x06, kString = 0x08, kData1 = 0x0b, kFlag = 0x0c,
                  kSdata = 0x0d, kUdata = 0x0f, kRef4 = 0x13, kSecOffset = 0x17, kExprloc = 0x18,
                  kFlagPresent = 0x19;
}

namespace encoding {
constexpr uint8_t kBoolean = 0x02, kComplexFloat = 0x03, kFloat = 0x04, kSigned = 0x05,
                  kSignedChar = 0x06, kUnsigned = 0x07, kUnsignedChar = 0x08,
                  kGnuComplexInteger = 0x80;
}

namespace op {
constexpr uint8_t kAddr = 0x03, kDeref = 0x06, kConst8u = 0x0e, kConsts = 0x11, kAnd = 0x1a,
                  kPlusUconst = 0x23, kBreg0 = 0x70, kRegx = 0x90, kFbreg = 0x91,
                  kFormTlsAddress = 0x9b, kCallFrameCfa = 0x9c;
}

namespace range_list {
constexpr uint8_t kEnd = 0, kOffsetPair = 4, kBaseAddress = 5, kStartEnd = 6;
}

namespace location_list {
constexpr uint8_t kEnd = 0, kOffsetPair = 4, kBaseAddress = 6;
}

}  // namespace huecc::codegen::dwarf
