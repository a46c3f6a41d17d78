// Writes the IR of one function, as the parser reads its statements.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ir/builder.h"
#include "parse/emit/symbols.h"
#include "parse/emit/unset_reads.h"
#include "parse/types/expression.h"

namespace elfc::parse {

struct SwitchCase {
    uint64_t low = 0;
    uint64_t high = 0;
    ir::Block* block = nullptr;
};

class Emitter {
public:
    Emitter(Entity& entity, ir::Function& function, Symbols& symbols, Diagnostics& diagnostics);

    // emit_function.cpp
    // `passed` are the types of the arguments, which differ from those of old-style parameters.
    void receiveParameters(std::span<Entity* const> parameters, const std::vector<const Type*>& passed);
    void addVariable(Entity& variable);
    void leaveUnset(const Entity& variable) { unset_.declaredIn[&variable] = current_; }
    ir::Local* addTemporary(int size);
    void finish(Location end, bool warnsOfMissingResult);

    void locate(Location where);
    ir::Block* newBlock() { return function_.addBlock(); }
    void begin(ir::Block* block);  // the code before it runs on into it
    void jump(ir::Block* target);
    ir::Block* suspend();  // leaves the current block open, for `resume` or `dispatch`
    void resume(ir::Block* block) { current_ = block; }
    void dispatch(ir::Block* from, ir::Value value, std::span<const SwitchCase> cases, ir::Block* otherwise);
    void leave(Expr* result);  // null for a plain `return;`
    void assembly(const std::string& text);
    bool endsInAssembly() const { return lastAssembly_; }  // to which the next would be joined
    bool hasAssembly() const { return hasAssembly_; }

    // hardware.cpp
    ir::Local* enterCritical();  // gives the place of the earlier state
    void leaveCritical(ir::Local* state);
    ir::Local* outermostCritical = nullptr;  // which a return must leave

    // emit_expression.cpp
    ir::Value value(Expr* tree);
    void discard(Expr* tree);
    void branch(Expr* condition, ir::Block* ifTrue, ir::Block* ifFalse);

private:
    // Where an object lies, once its address has been computed.
    struct Access {
        ir::Value address;
        const Type* type = nullptr;
        BitRange bits;
        ir::Member member;
    };

    ir::Builder builder();
    ir::Instruction* add(ir::Op op, ir::Width width, std::vector<ir::Value> operands = {},
                         std::vector<ir::Block*> blocks = {});
    void flushAssembly();
    void markReachable(ir::Block* from, std::vector<bool>& isReached) const;
    void keepOnly(const std::vector<bool>& isKept);
    void assignFrameOffsets();

    ir::Value operation(const Expr* node, ir::Value first);
    ir::Value leaf(Expr* node);
    ir::Value truthValue(Expr* node);
    ir::Value choice(Expr* node);
    ir::Value call(const Expr* node);

    // emit_memory.cpp
    ir::Value compute(ir::Op op, ir::Value left, ir::Value right);
    ir::Value resize(ir::Value value, ir::Width width, bool isSigned = false);
    ir::Value shift(ir::Op op, ir::Value value, int count);
    ir::Value offset(ir::Value address, int bytes);
    ir::Value marked(ir::Value address, const MemberTaken& taken);
    Access access(const Expr* object);
    ir::Value load(const Expr* object);
    ir::Value assign(const Expr* node);
    ir::Instruction* touch(const Access& at, ir::Op op, ir::Width width, std::vector<ir::Value> operands);
    ir::Value loadBytes(const Access& at);
    ir::Value extractBits(ir::Value bytes, BitRange bits, const Type* type);
    void storeBits(const Access& at, ir::Value value);
    void store(const Access& at, ir::Value value, bool sourceIsVolatile = false);
    void copy(ir::Value to, ir::Value from, int size, bool isVolatile);
    void clear(ir::Value address, int size, bool isVolatile);
    void initialize(const Expr* node);

    Entity& entity_;
    ir::Function& function_;
    Symbols& symbols_;
    Diagnostics& diagnostics_;
    ir::Block* current_ = nullptr;  // null after a jump or a return
    std::vector<ir::Block*> order_;
    Location location_;
    ir::Position position_;
    ir::Value resultAddress_;
    std::vector<Entity*> parameters_;
    std::vector<Entity*> variables_;
    UnsetVariables unset_;
    ir::Instruction* lastAssembly_ = nullptr;
    std::string assemblyText_;  // of `lastAssembly_`, to which the next statement may add
    bool hasAssembly_ = false;
};

}  // namespace elfc::parse
