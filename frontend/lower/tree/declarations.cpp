// Automatic variables: their sizes, their initializers, and what happens when their scopes end.
#include "frontend/lower/static_data.h"
#include "frontend/lower/tree/function_lowering.h"
#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/vector.h"

namespace huecc::frontend::lower {
namespace {

// How many bytes of the object an item sets.
uint64_t SizeOfItem(const TranslationUnit& unit, const InitializerItem& item) {
  const uint64_t size = unit.types.SizeOf(item.type);
  if (!unit.types.IsArray(item.type)) return size;
  return std::min(size, unit.strings[unit.ast.Get<String>(item.value).bytes].size());
}

// The bytes from the first gap between the items to the end of the last gap. Bit-fields are gaps.
std::pair<uint64_t, uint64_t> FindGaps(const TranslationUnit& unit,
                                       const Initializer& initializer) {
  uint64_t begin = initializer.size;
  uint64_t end = 0;
  uint64_t covered = 0;
  const auto skip_to = [&](uint64_t offset) {
    if (offset <= covered) return;
    begin = std::min(begin, covered);
    end = covered = offset;
  };
  for (const InitializerItem& item : unit.ItemsOf(initializer)) {
    if (item.bit_width != 0) continue;
    skip_to(item.offset);
    covered = std::max(covered, item.offset + SizeOfItem(unit, item));
  }
  skip_to(initializer.size);
  return {std::min(begin, end), end};
}

}  // namespace

void FunctionLowering::LowerDeclaration(NodeId node) {
  LowerSizes(node);
  for (const NodeId declarator : ast_[ast_.Get<Declaration>(node).declarators]) {
    LowerSizes(declarator);
    const DeclId id = ast_.Get<InitDeclarator>(declarator).decl;
    const Decl& decl = unit_.decls[id];
    if (decl.kind != DeclKind::kVariable || decl.storage != Storage::kAutomatic) continue;
    Locate(declarator);
    DeclareVariable(id);
  }
}

void FunctionLowering::LowerSizes(NodeId node) {
  for (const NodeId size : unit_.SizesOf(node)) {
    if (ast_.Is<Typeof>(size)) {
      LowerUnconverted(ast_.Get<Typeof>(size).operand);
    } else {
      const ValueId length = LowerValue(size).first;
      out_.Store(LengthSlot(size), length);
    }
  }
}

ValueId FunctionLowering::LengthSlot(NodeId length) {
  ValueId& slot = length_slots_[length];
  if (!slot) slot = out_.NewSlot(sizeof(uint64_t), alignof(uint64_t));
  return slot;
}

ValueId FunctionLowering::SizeOf(TypeId id) {
  const Type& type = types_[id];
  if (!type.is_variable_length) return out_.Int64(type.size);
  const ValueId length = type.length_expression
                             ? out_.Load(IrType::kI64, LengthSlot(type.length_expression))
                             : out_.Int64(type.length);
  return out_.Binary(Opcode::kMul, length, SizeOf(type.target));
}

void FunctionLowering::DeclareVariable(DeclId variable) {
  const Decl& decl = unit_.decls[variable];
  Cleanup cleanup{variable};
  if (types_[decl.type].is_variable_length) {
    const auto keep = [&](ValueId address, NameId name) {
      const ValueId slot = out_.NewSlot(sizeof(uint64_t), alignof(uint64_t), name);
      out_.Store(slot, address);
      return slot;
    };
    cleanup.saved_stack = keep(out_.Insert(Opcode::kSaveStack, ssa::kAddressType, {}), {});
    variables_[variable] =
        keep(out_.Allocate(SizeOf(decl.type), unit_.AlignOf(variable)), decl.name);
  }
  Initialize(variable);
  if (cleanup.saved_stack || unit_.AttributesOf(variable).cleanup) cleanups_.push_back(cleanup);
}

void FunctionLowering::Initialize(DeclId variable) {
  const Initializer* initializer = unit_.InitializerOf(variable);
  if (initializer == nullptr) return;
  const Place object = PlaceOf(variable);
  const std::span<const InitializerItem> items = unit_.ItemsOf(*initializer);
  if (types_[object.type].is_variable_length) {  // which can only be = {}
    const std::array arguments{Value{kVoidPointerType, object.base}, out_.Zero(kIntType),
                               Value{kUnsignedLongType, SizeOf(object.type)}};
    EmitCall(out_, {out_.AddressOf(symbols_.OfHelper("memset")), kVoidPointerType}, arguments);
  } else if (items.empty() && out_.ShapeOf(object.type) != Shape::kMemory) {
    Store(out_, object, out_.Zero(object.type.Unqualified()));
  } else if (HasIrLanes(out_, object.type) && !types_.IsVector(items[0].type)) {
    Store(out_, object, LowerLanes(object.type.Unqualified(), items));
  } else if (!CopyConstantInitializer(object, *initializer)) {
    const auto [begin, end] = FindGaps(unit_, *initializer);
    ZeroBytes(out_, object.Part(object.type, begin), end - begin);
    StoreItems(object, items);
  }
}

Value FunctionLowering::LowerLanes(TypeId vector, std::span<const InitializerItem> items) {
  const TypeId element = types_.TargetOf(vector);
  Values lanes(types_[vector].length, out_.Zero(element));
  for (const InitializerItem& item : items) {
    lanes[item.offset / types_.SizeOf(element)] = LowerValue(item.value);
  }
  return BuildVector(out_, vector, [&](uint64_t index) { return lanes[index]; });
}

// Worth it for many items that lie close together.
bool FunctionLowering::CopyConstantInitializer(const Place& object,
                                               const Initializer& initializer) {
  constexpr uint64_t kFewestItems = 9;
  constexpr uint64_t kMostBytesPerItem = 32;
  const uint64_t count = initializer.items.size;
  if (count < kFewestItems || initializer.size > count * kMostBytesPerItem) {
    return false;
  }
  for (const InitializerItem& item : unit_.ItemsOf(initializer)) {
    if (unit_.HasSideEffects(item.value)) return false;
  }
  std::optional<ssa::Data> data = BuildData(symbols_, initializer);
  if (!data) return false;
  Place source{.type = object.type.Unqualified(), .alignment = object.alignment};
  source.base = out_.AddressOf(symbols_.AddConstant("init", std::move(*data), source.alignment));
  CopyBytes(out_, object, source, initializer.size);
  return true;
}

void FunctionLowering::StoreItems(const Place& object, std::span<const InitializerItem> items) {
  absl::flat_hash_map<NodeId, Value> shared;
  for (const InitializerItem& item : items) {
    // Items do not say whether they lie in a union.
    Place place = object.Part(item.type.Unqualified(), item.offset);
    place.aliases_all = !types_.IsScalar(object.type);
    place.is_big_endian = item.is_big_endian;
    if (item.bit_width != 0) place = place.Bits(item.bit_offset, item.bit_width);
    if (types_.IsArray(item.type)) {
      CopyBytes(out_, place, LowerPlace(item.value), SizeOfItem(unit_, item));
    } else if (!item.is_shared) {
      LowerValueInto(item.value, place);
    } else {
      if (!shared.contains(item.value)) shared[item.value] = Snapshot(out_, LowerValue(item.value));
      Store(out_, place, shared[item.value]);
    }
  }
}

// Leaves, from the inside out, the scopes of all but the first `depth` variables with cleanups.
void FunctionLowering::RunCleanups(size_t depth, bool restores_stack) {
  for (size_t index = cleanups_.size(); index > depth; --index) {
    const auto [variable, saved_stack] = cleanups_[index - 1];
    if (const DeclId function = unit_.AttributesOf(variable).cleanup) {
      const TypeId type = unit_.decls[function].type;
      const Value address{kVoidPointerType, AddressOf(out_, PlaceOf(variable))};
      CallFunction(type, {PlaceOf(function).base, types_.TargetOf(type).Unqualified()},
                   {&address, 1});
    }
    if (saved_stack && restores_stack) {
      out_.Convert(Opcode::kRestoreStack, IrType::kVoid, out_.Load(ssa::kAddressType, saved_stack));
    }
  }
}

void FunctionLowering::LeaveScope(size_t depth) {
  RunCleanups(depth);
  cleanups_.resize(depth);
}

}  // namespace huecc::frontend::lower
