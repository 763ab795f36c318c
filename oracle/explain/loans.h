// Lanes of registers that an experiment has filled for the sake of other lanes. Their owners get
// their own values back when they come on again.
#pragma once

#include <cstdint>
#include <map>

#include "oracle/common/expectation.h"

namespace wavediff::oracle {

class Loans {
 public:
  // `own` has what the lanes are to get back.
  void Lend(uint32_t number, const PerLane<uint32_t>& own, LaneMask lanes) {
    Loan& loan = loans_[number];
    for (const int lane : lanes & ~loan.lanes) loan.own[lane] = own[lane];
    loan.lanes |= lanes;
  }

  void NoteReturn(LaneMask lanes) {
    for (auto& [number, loan] : loans_) loan.due |= loan.lanes & lanes;
  }

  // Before the register is used.
  void Settle(uint32_t number, PerLane<uint32_t>& values) {
    const auto found = loans_.find(number);
    if (found == loans_.end()) return;
    Loan& loan = found->second;
    for (const int lane : loan.due) values[lane] = loan.own[lane];
    loan.lanes &= ~loan.due;
    loan.due = {};
  }

 private:
  struct Loan {
    PerLane<uint32_t> own = {};
    LaneMask lanes;
    LaneMask due;
  };
  std::map<uint32_t, Loan> loans_;
};

}  // namespace wavediff::oracle
