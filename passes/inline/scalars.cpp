// inline.scalars: splits each slot whose address goes nowhere into one slot for each piece that is
// accessed, and then promotes slots to SSA values. Inlining is what leaves most such slots.
//   store $p + 4, x; memcopy q, $p, 8
//   =>  store $p4, x; store q, (load $p0); store q + 4, (load $p4)
// Accesses that overlap, as through a union, share an integer piece.
#include "passes/edit/bytes.h"
#include "passes/steps.h"
#include "ssa/construction.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {
namespace {

constexpr uint64_t kMaxSlotSize = 512;
constexpr size_t kMaxCopiedPieces = 12;  // more would make each copy of the whole too long

struct Piece {
  int64_t offset;
  int64_t size;
  Type type;  // void for the span of a memcopy or memzero
  ValueId address;

  int64_t end() const { return offset + size; }
};

class Splitter {
 public:
  explicit Splitter(Context& context)
      : function_(context.function), builder_(context.builder), slots_(function_.slots.size()) {}

  bool Run() {
    FindAccesses();
    // A slot that is only copied takes its pieces from those that it is copied to or from.
    for (const SlotId slot : slots_.ids()) {
      if (slots_[slot].has_scalar_access) worklist_.push_back(slot);
    }
    Drain();
    for (const SlotId slot : slots_.ids()) {
      worklist_.push_back(slot);
      Drain();
    }
    return changed_;
  }

 private:
  struct SlotState {
    std::vector<ValueId> accesses;
    bool must_stay = false;
    bool has_scalar_access = false;
  };

  // The slot, if `address` is one plus a constant.
  SlotId SlotAt(ValueId address) const {
    const ValueId base = SplitOffset(function_, address).value;
    return function_.Is(base, kSlot) ? function_.payload<SlotId>(base) : SlotId();
  }

  void FindAccesses() {
    for (const BlockId block : function_.block_ids()) {
      for (const ValueId user : function_.instructions(block)) {
        uint32_t index = 0;
        for (const ValueId operand : function_.operands(user)) {
          if (const SlotId slot = SlotAt(operand)) NoteUse(slot, user, index);
          ++index;
        }
      }
    }
  }

  void NoteUse(SlotId slot, ValueId user, uint32_t index) {
    if (slot.index() >= slots_.size() || slots_[slot].must_stay || SlotAt(user) == slot) return;
    SlotState& state = slots_[slot];
    const Opcode opcode = function_.opcode(user);
    const bool is_scalar = (opcode == kLoad || opcode == kStore) && index == 0;
    const bool is_bulk =
        opcode == kZeroMemory ||
        (opcode == kCopyMemory && SlotAt(function_.operand(user, 1 - index)) != slot);
    state.must_stay = !(is_scalar || is_bulk) || !function_[user].flags.is_plain() ||
                      function_.slots[slot].size > kMaxSlotSize;
    state.has_scalar_access |= is_scalar;
    state.accesses.push_back(user);
  }

  void Drain() {
    while (!worklist_.empty()) {
      const SlotId slot = worklist_.back();
      worklist_.pop_back();
      if (slots_[slot].must_stay || slots_[slot].accesses.empty()) continue;
      const std::vector<ValueId> accesses = std::exchange(slots_[slot].accesses, {});
      slots_[slot].must_stay = true;
      if (FindPieces(slot, accesses)) Split(slot, accesses);
    }
  }

  Piece SpanOf(ValueId access, SlotId slot) const {
    const int side = SlotAt(function_.operand(access, 0)) == slot ? 0 : 1;
    const int64_t offset = SplitOffset(function_, function_.operand(access, side)).constant;
    if (function_.Is(access, kCopyMemory) || function_.Is(access, kZeroMemory)) {
      return {offset, function_.payload<int64_t>(access), Type::kVoid};
    }
    const Type type = AccessedType(function_, access);
    return {WrappingAdd(offset, function_.payload<MemoryAccess>(access).offset), SizeOf(type),
            type};
  }

  // Returns whether the slot can and should be split.
  bool FindPieces(SlotId slot, std::span<const ValueId> accesses) {
    pieces_.clear();
    bulks_.clear();
    const auto size = static_cast<int64_t>(function_.slots[slot].size);
    bool is_copied_in = false;
    bool is_copied_out = false;
    for (const ValueId access : accesses) {
      if (function_.Is(access, kRemoved)) continue;
      const Piece span = SpanOf(access, slot);
      if (span.offset < 0 || span.size < 0 || span.size > size - span.offset) return false;
      std::vector<Piece>& spans = span.type == Type::kVoid ? bulks_ : pieces_;
      const bool is_repeated = !spans.empty() && spans.back().offset == span.offset &&
                               spans.back().size == span.size && spans.back().type == span.type;
      if (!is_repeated) spans.push_back(span);
      if (span.type != Type::kVoid) continue;
      (SlotAt(function_.operand(access, 0)) == slot ? is_copied_in : is_copied_out) = true;
    }
    if (!MergeOverlaps()) return false;
    if (bulks_.empty()) {
      const bool is_scalar = pieces_.size() == 1 && pieces_[0].offset == 0 && !has_mixed_types_;
      return !is_scalar || std::ranges::any_of(accesses, [&](ValueId access) {
        return !function_.Is(access, kRemoved) &&
               !function_.Is(function_.operand(access, 0), kSlot);
      });
    }
    if (is_copied_in && is_copied_out) FillGaps(size);
    const auto is_cut = [&](const Piece& piece) {
      return NextBulkEdge(piece.offset, size) < piece.end();
    };
    return (!is_copied_out || pieces_.size() <= kMaxCopiedPieces) &&
           std::ranges::none_of(pieces_, is_cut);
  }

  bool MergeOverlaps() {
    has_mixed_types_ = false;
    std::ranges::sort(pieces_, {},
                      [](const Piece& piece) { return std::pair(piece.offset, -piece.size); });
    size_t kept = 0;
    for (const Piece& piece : pieces_) {
      if (kept == 0 || piece.offset >= pieces_[kept - 1].end()) {
        pieces_[kept++] = piece;
        continue;
      }
      Piece& whole = pieces_[kept - 1];
      if (piece.offset == whole.offset && piece.type == whole.type) continue;
      if (piece.end() > whole.end() || !FitsRegister(whole.type)) return false;
      whole.type = IntegerOfSize(whole.size);
      has_mixed_types_ = true;
    }
    pieces_.resize(kept);
    return true;
  }

  int64_t NextBulkEdge(int64_t offset, int64_t limit) const {
    for (const Piece& bulk : bulks_) {
      for (const int64_t edge : {bulk.offset, bulk.end()}) {
        if (edge > offset) limit = std::min(limit, edge);
      }
    }
    return limit;
  }

  // Bytes that only pass through need pieces too.
  void FillGaps(int64_t size) {
    const std::vector<Piece> accessed = std::exchange(pieces_, {});
    int64_t offset = 0;
    const auto fill_up_to = [&](int64_t end) {
      while (offset < end && pieces_.size() <= kMaxCopiedPieces) {
        const uint64_t room = std::min<int64_t>(NextBulkEdge(offset, end) - offset, 8);
        const int64_t length = int64_t{1} << std::countr_zero(std::bit_floor(room) | offset);
        pieces_.push_back({offset, length, IntegerOfSize(length)});
        offset += length;
      }
    };
    for (const Piece& piece : accessed) {
      fill_up_to(piece.offset);
      pieces_.push_back(piece);
      offset = piece.end();
    }
    fill_up_to(size);
  }

  void Split(SlotId slot, std::span<const ValueId> accesses) {
    changed_ = true;
    const NameId name = function_.slots[slot].name;
    for (Piece& piece : pieces_) {
      const Slot part{SizeOf(piece.type), AlignmentOf(piece.type), name};
      piece.address = function_.AddressOf(function_.slots.Add(part));
    }
    for (const ValueId access : accesses) {
      if (function_.Is(access, kRemoved)) continue;
      const Piece span = SpanOf(access, slot);
      builder_.MoveBefore(access);
      auto piece = std::ranges::upper_bound(pieces_, span.offset, {}, &Piece::end);
      if (span.type != Type::kVoid) {
        RewriteScalar(access, span, *piece);
        continue;
      }
      for (; piece != pieces_.end() && piece->offset < span.end(); ++piece) {
        TransferPiece(access, slot, piece->offset - span.offset, *piece);
      }
      function_.Remove(access);
    }
  }

  void RewriteScalar(ValueId access, const Piece& span, const Piece& piece) {
    if (span.type != piece.type) {
      const ValueId whole = builder_.Load(piece.type, piece.address);
      const unsigned offset = span.offset - piece.offset;
      if (function_.Is(access, kLoad)) {
        function_.Replace(access, ExtractBytes(builder_, whole, offset, span.type));
        return;
      }
      function_.SetOperand(access, 1,
                           InsertBytes(builder_, whole, offset, function_.operand(access, 1)));
    }
    function_.SetOperand(access, 0, piece.address);
    function_[access].payload = Payload::Of(MemoryAccess{});
  }

  // Does one piece's share of a memcopy or memzero.
  void TransferPiece(ValueId bulk, SlotId slot, int64_t offset, const Piece& piece) {
    if (function_.Is(bulk, kZeroMemory)) {
      builder_.Store(piece.address, function_.Constant(piece.type, 0));
      return;
    }
    const bool is_incoming = SlotAt(function_.operand(bulk, 0)) == slot;
    const ValueId other = function_.operand(bulk, is_incoming ? 1 : 0);
    const MemoryAccess there{static_cast<int32_t>(offset)};
    ValueId access;
    if (is_incoming) {
      access = builder_.Load(piece.type, other, there);
      builder_.Store(piece.address, access);
    } else {
      access = builder_.Store(other, builder_.Load(piece.type, piece.address), there);
    }
    if (const SlotId other_slot = SlotAt(other)) {
      NoteUse(other_slot, access, 0);
      worklist_.push_back(other_slot);
    }
  }

  Function& function_;
  Builder& builder_;
  IdVector<SlotId, SlotState> slots_;
  std::vector<SlotId> worklist_;
  std::vector<Piece> pieces_;
  std::vector<Piece> bulks_;
  bool has_mixed_types_ = false;
  bool changed_ = false;
};

}  // namespace

bool SplitAggregates(Context& context) {
  Function& function = context.function;
  if (function.slots.empty()) return false;
  // Promoting a pointer can make the accesses through it direct, so that more can be done.
  constexpr int kRounds = 3;
  bool changed = false;
  for (int round = 0; round < kRounds; ++round) {
    const bool promoted = PromoteSlots(function, context.analyses);
    changed |= promoted;
    if (!RefersToSlots(function)) {
      function.slots.clear();
      break;
    }
    if (round + 1 == kRounds || !Splitter(context).Run()) break;
    changed = true;
  }
  return changed;
}

}  // namespace huecc::passes
