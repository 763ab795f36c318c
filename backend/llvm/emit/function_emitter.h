// Writes one function of the IR for LLVM's GCN target. The emit_*.cc files hold its members.
//
// No value is ever poison and no operation has undefined behaviour, whatever the inputs: a shader
// may compute garbage in one lane and still be judged on the others.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "backend/ir/abi.h"
#include "backend/ir/ir.h"
#include "backend/llvm/emit/dialect.h"
#include "backend/llvm/emit/spelling.h"
#include "backend/llvm/emit/writer.h"
#include "isa/program.h"

namespace wavediff::backend::llvm {

struct FunctionContext {
  const isa::Chip& chip;
  uint32_t wave_size;
  const ir::GcnAbi& abi;
  Spelling spelling;
  Dialect dialect;
  uint32_t register_limit = 0;
  bool wqm_outputs = false;
};

// The SGPRs that the launch fills for a shader in parts, without the scratch wave offset.
uint32_t LaunchSgprs(const isa::Program& program);
std::vector<isa::Words> UserSgprsFor(shader::Stage stage);

class FunctionEmitter {
 public:
  FunctionEmitter(const ir::Function& function, const FunctionContext& context,
                  ModuleParts& module);
  std::string Emit(std::string_view name);

 private:
  // Phis that are one phi in LLVM, of a vector if there are several.
  struct PhiGroup {
    std::span<const ir::Value> members;
    Term term;
    std::string incoming;
  };

  // emit_function.cc
  void ChooseTypes();
  std::string_view TypeOf(ir::Value value) const;
  Term Get(ir::Value value, std::string_view type);
  // Operand `index` of the current instruction.
  Term Operand(size_t index, std::string_view type);
  Term Operand(size_t index);
  void GroupPhis();
  std::string LastLabelOf(ir::BlockId block) const;
  void EmitEdge(ir::BlockId from, ir::BlockId to);
  bool MustStayInLoop(const ir::Block& breaking) const;
  void EmitJump(ir::BlockId id);
  Term EmitInstruction();
  std::string Attributes() const;

  // emit_interface.cc
  std::vector<Term> SgprParameters() const;
  std::string Parameters() const;
  std::string ReturnType() const;
  Term Field(const Term& word, uint32_t first_bit, uint32_t bits);
  Term SystemField(ir::LaunchField field);
  void EnterVertices();
  void LeaveVertices(std::span<Term> results);
  Term EmitInterpolation();
  Term EmitInput();
  void Export(uint32_t target, uint32_t enabled, const std::array<Term, 4>& channels, bool done);
  void StoreToRing(uint32_t parameter, const std::array<Term, 4>& channels);
  void EmitExports();
  void EmitReturn();
  void EmitEnd();

  // emit_alu.cc
  std::string FloatOp(std::string_view op) const;
  // For the operations that a reduction may combine with, too.
  Term Arithmetic(ir::Op op, const Term& x, const Term& y);
  Term Intrinsic(std::string_view type, std::string_view stem, const std::vector<Term>& operands);
  Term Direct(ir::Op op, std::string_view type, const std::vector<Term>& operands);
  Term Ldexp(const Term& x, const Term& exponent);
  Term EmitFloat();
  Term EmitDivision();
  Term EmitInteger();
  Term EmitBool();
  Term EmitAlu();

  // emit_sized.cc
  // A scalar of any width, from one word or two.
  Term Joined(ir::Value low, ir::Value high, uint32_t bits, bool is_float);
  void Split(const Term& scalar, uint32_t bits);
  std::vector<Term> SizedOperands(ir::Value value);
  ir::Value PartnerOf(ir::Value value) const;
  Term Convert(ir::Op op, const Term& x, std::string_view type);
  Term SizedDivision(ir::Op op, const Term& x, const Term& y);
  Term SizedResult(const std::vector<Term>& operands);
  Term EmitSized();

  // emit_memory.cc
  Term LoadConstant(std::string_view base, const Term& offset, std::string_view pointer_type,
                    std::string_view type, bool promised_uniform);
  Term Descriptor(uint16_t resource, ir::Value index);
  Term CachePolicy() const;
  Term Offset(size_t operand, uint32_t extra = 0);
  void DefineWords(const Term& vector, uint32_t first, uint32_t count);
  void EmitLoadBuffer();
  void EmitStoreBuffer();
  std::vector<Term> AtomicData(size_t first);
  void EmitAtomicBuffer();
  Term WordPointer();
  void EmitAtomicAt(const Term& pointer, size_t first, std::string_view scope);
  void EmitAddressed();
  void EmitAddressedInLiveLanes();
  Term EmitMemory();
  void EmitTexture();

  // emit_wave.cc
  Term ForOtherLanes(const Term& word);
  Term BeforeKills(const Term& result);
  Term LaneIndex();
  std::string_view MaskType() const { return context_.wave_size > 32 ? kI64 : kI32; }
  Term CountBelow(const Term& mask);
  Term Ballot(const Term& condition);
  Term Swizzle(const Term& word, uint32_t pattern);
  Term QuadSwizzle(const Term& word, uint32_t pattern);
  Term Dpp(const Term& old, const Term& word, uint32_t control, uint32_t rows = 0xf);
  Term ReadLane(const Term& word, const Term& lane);
  Term FromOtherRow(const Term& word);
  Term ShiftUp(const Term& word, const Term& identity);
  Term Combine(const Term& x, const Term& y);
  Term Reduce(Term word, const Term& identity);
  Term ScanWithDpp(Term word, const Term& identity);
  Term ScanWithSwizzles(Term word, const Term& identity);
  Term EmitWholeWave();
  Term EmitShuffle();
  Term EmitDerivative();
  Term EmitWave();

  bool IsNgg() const { return ir::IsNgg(context_.abi.program); }
  bool UsesDpp() const { return context_.chip.has_dpp && spelling_.use_dpp; }

  const ir::Function& f_;
  const FunctionContext& context_;
  const Spelling& spelling_;
  const bool kills_;  // It has a discard or a demote.
  Writer w_;
  std::vector<bool> is_float_;
  std::vector<Term> terms_;
  std::map<ir::Value, Term> scalars_;        // Of the tuples that are one scalar of another width.
  std::vector<std::vector<PhiGroup>> phis_;  // By block.
  std::map<ir::BlockId, std::string> last_labels_;  // Of the blocks that are several in LLVM.
  std::array<Term, 4> words_;                       // Of the latest tuple.
  ir::Value value_ = ir::kNoValue;                  // The current instruction.
};

}  // namespace wavediff::backend::llvm
