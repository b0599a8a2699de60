// Copies of one function at many moments. What has not changed since the last copy is shared, so a
// step that does little costs little room.
#pragma once

#include "driver/explain/source_table.h"
#include "ssa/text/printer.h"

namespace huecc::driver::explain {

class Snapshots {
 public:
  explicit Snapshots(SourceTable& sources) : sources_(sources) {}

  // Returns the snapshot's index, which is that of the last one if nothing has changed.
  size_t Take(const ssa::FunctionPrinter& printer);
  // Call just before `function` is compacted in this order, so that the keys carry over.
  void Renumber(const ssa::Function& function, std::span<const ssa::BlockId> order);
  uint32_t KeyOf(ssa::ValueId value) { return values_[value].key; }

  // Sets the fields `instructions`, `blocks` and `snapshots` of a RecordedFunction.
  void MoveInto(Json& out);

 private:
  // All the versions that the instructions, or the blocks, have had.
  template <typename IdType, typename Contents>
  class Pool {
   public:
    struct Entry {
      uint32_t key = 0;
      size_t index = 0;  // of the latest version
      std::optional<Contents> latest;
    };

    Entry& operator[](IdType id) {
      while (entries_.size() <= id.index()) entries_.Add({key_count_++});
      return entries_[id];
    }
    // The index of this version. Only if it is new does `describe` have to make its record.
    template <typename Describe>
    size_t Share(IdType id, Contents contents, Describe describe) {
      Entry& entry = (*this)[id];
      if (entry.latest == contents) return entry.index;
      Json& record = records.emplace_back(describe(contents));
      record["id"] = id.index();
      record["key"] = entry.key;
      entry.latest = std::move(contents);
      return entry.index = records.size() - 1;
    }
    // `old_ids[n]` becomes ID n.
    void Renumber(std::span<const IdType> old_ids) {
      IdVector<IdType, Entry> renumbered;
      for (const IdType old : old_ids) {
        Entry& entry = (*this)[old];
        if (renumbered.size() != old.index()) entry.latest.reset();
        renumbered.Add(std::move(entry));
      }
      entries_ = std::move(renumbered);
    }

    Json records = Json::array();

   private:
    IdVector<IdType, Entry> entries_;
    uint32_t key_count_ = 0;
  };

  struct InstructionContents {
    std::string text, note;
    ssa::Origin origin;
    bool operator==(const InstructionContents&) const = default;
  };
  struct BlockContents {
    std::vector<size_t> instructions;
    std::vector<uint32_t> predecessors, successors;
    bool operator==(const BlockContents&) const = default;
  };

  size_t Share(const ssa::FunctionPrinter& printer, ssa::ValueId value);
  size_t Share(const ssa::FunctionPrinter& printer, ssa::BlockId block);

  SourceTable& sources_;
  Pool<ssa::ValueId, InstructionContents> values_;
  Pool<ssa::BlockId, BlockContents> blocks_;
  std::vector<std::vector<size_t>> snapshots_;
};

}  // namespace huecc::driver::explain
