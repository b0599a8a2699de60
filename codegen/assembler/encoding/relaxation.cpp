#include "codegen/assembler/encoding/relaxation.h"

#include <algorithm>

#include "codegen/assembler/assembly_error.h"
#include "codegen/object/byte_strings.h"
#include "support/bits.h"

namespace huecc::codegen {
namespace {

constexpr unsigned kShortJumpSize = 2;
// A round takes linear time, and real code needs three or four. Contrived code could need one for
// each jump, so after this many all jumps are made long.
constexpr unsigned kMaxRounds = 32;
constexpr int64_t kMaxSpace = 1 << 20;

// The no-ops that Intel's and AMD's manuals recommend, by length.
using namespace std::string_view_literals;
constexpr std::string_view kNops[] = {
    "\x90"sv,
    "\x66\x90"sv,
    "\x0f\x1f\x00"sv,
    "\x0f\x1f\x40\x00"sv,
    "\x0f\x1f\x44\x00\x00"sv,
    "\x66\x0f\x1f\x44\x00\x00"sv,
    "\x0f\x1f\x80\x00\x00\x00\x00"sv,
    "\x0f\x1f\x84\x00\x00\x00\x00\x00"sv,
    "\x66\x0f\x1f\x84\x00\x00\x00\x00\x00"sv,
    "\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00"sv,
    "\x66\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00"sv,
};

bool IsJump(const Variable& variable) { return variable.kind <= Variable::Kind::kBranch; }
bool IsLeb128(const Variable& variable) { return variable.kind >= Variable::Kind::kUnsignedLeb128; }
unsigned LongSize(const Variable& jump) { return jump.kind == Variable::Kind::kJump ? 5 : 6; }

class Relaxer {
 public:
  Relaxer(Fragment& fragment, std::span<std::vector<Variable>> variables)
      : fragment_(fragment), variables_(variables), shifts_(variables.size()) {}

  void Run() {
    FindOverridableLabels();
    for (unsigned round = 0;; ++round) {
      for (uint32_t piece = 0; piece < variables_.size(); ++piece) Place(piece);
      bool has_grown = false;
      for (uint32_t piece = 0; piece < variables_.size(); ++piece)
        has_grown |= Grow(piece, round >= kMaxRounds);
      if (!has_grown) break;
    }
    for (uint32_t piece = 0; piece < variables_.size(); ++piece)
      if (!variables_[piece].empty()) Rewrite(piece);
    for (Fragment::Position& position : fragment_.labels) {
      if (position.is_defined()) position.offset = OffsetOf(position);
      position.variables_before = 0;
    }
  }

 private:
  // A jump to one of these needs a relocation, even if a definition is near.
  void FindOverridableLabels() {
    for (const SymbolFact& fact : fragment_.facts) {
      const bool is_overridable = fact.trait == SymbolTrait::kGlobal ||
                                  fact.trait == SymbolTrait::kWeak ||
                                  fact.trait == SymbolTrait::kIndirectFunction;
      if (fact.kind != SymbolFact::Kind::kTrait || !fact.label.is_local() || !is_overridable)
        continue;
      is_overridable_.resize(fragment_.labels.size());
      is_overridable_[fact.label.index()] = true;
    }
  }

  uint64_t OffsetOf(const Fragment::Position& position) const {
    return position.offset + shifts_[position.piece][position.variables_before];
  }

  bool IsNearby(const Variable& jump, uint32_t piece) const {
    const uint32_t target = jump.value.label.index();
    return fragment_.labels[target].piece == piece &&
           (is_overridable_.empty() || !is_overridable_[target]);
  }

  // From the end of the jump to its target.
  int64_t Distance(uint32_t piece, size_t index) const {
    const Variable& jump = variables_[piece][index];
    return OffsetOf(fragment_.labels[jump.value.label.index()]) + jump.value.addend -
           (jump.offset + shifts_[piece][index + 1]);
  }

  // A missing label stands for the start of the piece.
  int64_t Evaluate(const Expression& value) const {
    const auto position = [&](Label label) {
      return label && label.is_local() ? fragment_.labels[label.index()] : Fragment::Position();
    };
    const Fragment::Position end = position(value.label), start = position(value.minus);
    if (!start.is_defined() || (value.label && end.piece != start.piece))
      throw AssemblyError("expected a constant, or a distance within one section");
    return (value.label ? OffsetOf(end) : 0) - OffsetOf(start) + value.addend;
  }

  std::string EncodeLeb128(const Variable& number) const {
    const int64_t distance = Evaluate(number.value);
    std::string bytes;
    AppendLeb128(bytes, distance, number.kind == Variable::Kind::kSignedLeb128);
    while (bytes.size() < number.size) {  // it never shrinks, so it may need redundant digits
      bytes.back() |= '\x80';
      bytes.push_back(distance < 0 ? 0x7f : 0);
    }
    return bytes;
  }

  // Works out the padding, and so the addresses, that the current guesses lead to.
  void Place(uint32_t piece) {
    std::vector<uint64_t>& shifts = shifts_[piece];
    shifts.resize(variables_[piece].size() + 1);
    size_t index = 0;
    for (Variable& variable : variables_[piece]) {
      if (variable.kind == Variable::Kind::kPadding) {
        const uint64_t address = variable.offset + shifts[index];
        const uint64_t skip = AlignUp(address, variable.value.addend) - address;
        variable.size = skip <= variable.max_skip ? skip : 0;
      } else if (variable.kind == Variable::Kind::kSpace) {  // its labels come before it
        variable.size = std::clamp<int64_t>(Evaluate(variable.value), 0, kMaxSpace);
      }
      shifts[index + 1] = shifts[index] + variable.size;
      ++index;
    }
  }

  bool Grow(uint32_t piece, bool gives_up) {
    bool has_grown = false;
    for (size_t i = 0; i < variables_[piece].size(); ++i) {
      Variable& variable = variables_[piece][i];
      uint32_t size = variable.size;
      if (IsJump(variable)) {
        if (size > kShortJumpSize) continue;
        if (gives_up || !IsNearby(variable, piece) || !FitsSigned(Distance(piece, i), 8))
          size = LongSize(variable);
      } else if (IsLeb128(variable)) {
        size = EncodeLeb128(variable).size();
      }
      has_grown |= size != variable.size;
      variable.size = size;
    }
    return has_grown;
  }

  void AppendJump(uint32_t piece, size_t index, std::string& bytes, std::vector<Fixup>& fixups) {
    const Variable& jump = variables_[piece][index];
    const bool is_short = jump.size == kShortJumpSize;
    if (jump.kind == Variable::Kind::kJump) {
      bytes += is_short ? '\xeb' : '\xe9';
    } else {
      if (!is_short) bytes += '\x0f';
      bytes += static_cast<char>((is_short ? 0x70 : 0x80) + static_cast<int>(jump.condition));
    }
    if (IsNearby(jump, piece))
      return AppendInteger(bytes, Distance(piece, index), is_short ? 1 : 4);
    fixups.push_back({jump.value, static_cast<uint32_t>(bytes.size()), 4, Fixup::Use::kBranch});
    fixups.back().value.addend -= 4;
    AppendInteger(bytes, 0, 4);
  }

  void Rewrite(uint32_t index) {
    Piece& piece = fragment_.pieces[index];
    std::string bytes;
    bytes.reserve(piece.bytes.size() + shifts_[index].back());
    std::vector<Fixup> fixups;
    fixups.reserve(piece.fixups.size());
    size_t copied = 0;
    auto fixup = piece.fixups.begin();
    const auto copy_up_to = [&](size_t end) {
      for (; fixup != piece.fixups.end() && fixup->offset < end; ++fixup)
        fixups.emplace_back(*fixup).offset += bytes.size() - copied;
      bytes.append(piece.bytes, copied, end - copied);
      copied = end;
    };
    for (size_t i = 0; i < variables_[index].size(); ++i) {
      const Variable& variable = variables_[index][i];
      copy_up_to(variable.offset);
      if (IsJump(variable)) {
        AppendJump(index, i, bytes, fixups);
      } else if (IsLeb128(variable)) {
        bytes += EncodeLeb128(variable);
      } else {
        if (variable.kind == Variable::Kind::kSpace && Evaluate(variable.value) != variable.size)
          throw AssemblyError("'.org' or '.skip' would move backwards, or too far");
        AppendPadding(bytes, variable.size, variable.fill);
      }
    }
    copy_up_to(piece.bytes.size());
    piece.bytes = std::move(bytes);
    piece.fixups = std::move(fixups);
  }

  Fragment& fragment_;
  std::span<std::vector<Variable>> variables_;
  std::vector<std::vector<uint64_t>> shifts_;  // by piece: the total size of its first N variables
  std::vector<bool> is_overridable_;           // by label; empty if none is
};

}  // namespace

void AppendPadding(std::string& bytes, uint64_t count, int fill) {
  if (fill >= 0) {
    bytes.append(count, static_cast<char>(fill));
    return;
  }
  while (count > 0) {
    const uint64_t length = std::min(count, std::size(kNops));
    bytes += kNops[length - 1];
    count -= length;
  }
}

void Relax(Fragment& fragment, std::span<std::vector<Variable>> variables) {
  Relaxer(fragment, variables).Run();
  for (std::vector<Variable>& list : variables) list.clear();
}

}  // namespace huecc::codegen
