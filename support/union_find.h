// Disjoint sets of IDs, each named by one of its members.
#pragma once

#include "support/id.h"

namespace huecc {

template <typename IdType>
class UnionFind {
 public:
  // Each ID starts alone.
  explicit UnionFind(uint32_t count) : parent_(count) {
    for (const IdType id : parent_.ids()) parent_[id] = id;
  }

  IdType Find(IdType id) {
    while (parent_[id] != id) {
      parent_[id] = parent_[parent_[id]];
      id = parent_[id];
    }
    return id;
  }

  // Both must name sets. The union is named `kept`.
  void Absorb(IdType kept, IdType absorbed) { parent_[absorbed] = kept; }

 private:
  IdVector<IdType, IdType> parent_;
};

}  // namespace huecc
