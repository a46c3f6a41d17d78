// Assembles the text of one source file, or all the assembly text of one C file.
#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "assemble/assemble.h"
#include "assemble/builder.h"
#include "assemble/expression.h"
#include "assemble/labels.h"
#include "assemble/macros.h"
#include "assemble/user_ops.h"

namespace elfc::assemble {

enum class TextKind : uint8_t {
    UserFile,  // every byte is as written
    Runtime,   // the linker picks the size of 1802 branches, and unknown names are imports
    Inline,    // like `Runtime`, inside the units of an instruction list
};

class TextAssembler : private Names {
public:
    // Gives the symbol for a name that the text does not define.
    using Importer = std::function<SymbolId(std::string_view name)>;

    TextAssembler(TextKind kind, Builder& builder, const Environment& environment, Importer importer);

    void startPass();
    void assemble(const SourceFile& file) { assembleLines(file.text, &file); }
    void assemble(std::string_view text) { assembleLines(text, nullptr); }
    void finishPass();
    std::optional<SymbolId> findLabel(std::string_view name) const { return labels_.find(name); }

private:
    struct Export {
        std::string name;
        Location location;
    };
    // All that starts afresh in each pass.
    struct State {
        State(Syntax syntax, Budget& characters) : macros(syntax, characters) {}
        Macros macros;
        UserOps ops;
        std::set<std::string> builtInIncludes;
        std::vector<Export> fileExports, procExports;
        bool isInProc = false;
        bool needsEndp = false;
        std::optional<SymbolId> unitLabel;  // of a Zilog unit, which may spell it out once more at its start
        int absoluteCounter = 0;
        int nextAlignment = 1;
        bool isBigEndian = true;
        bool allows1805 = false;
        bool relaxesLongBranches = false;
        int includeDepth = 0;
        int includeCount = 0;
    };

    // text_assembler.cpp: lines, labels and instructions
    void assembleLines(std::string_view text, const SourceFile* file);
    void assembleLine(std::string_view line);
    void preprocessorLine(std::string_view line);
    void include(std::string_view name);
    const SourceFile* findInclude(const std::string& name);
    void includeBuiltIn(const std::string& name);
    void statement(std::string_view text);
    void defineLabel(std::string_view name);
    bool instruction(const Statement& statement);
    void beginOutput();
    void pointAt(std::string_view text);
    Value valueOf(std::string_view name) override;
    Value here() override;
    std::optional<int> distance(SymbolId from, SymbolId to) override { return builder_.distance(from, to); }
    Value valueOfText(std::string_view text);
    int constant(std::string_view text);

    // directives.cpp: all other statements
    bool directive(std::string_view word, std::string_view rest);
    bool asm02Directive(std::string_view word, std::string_view rest);
    bool zilogDirective(std::string_view word, std::string_view rest);
    void dotDirective(std::string_view text);
    void linkRecord(std::string_view record);
    void highByteRecord(std::string_view name, std::string_view numbers);
    void annotation(std::string_view text);
    void data(std::string_view list, int size);
    void space(std::string_view operands);
    void align(int alignment);
    void origin(int address);
    void beginProc(std::string_view name);
    void endProc();
    void declareImports(std::string_view list);
    void declareExports(std::string_view list);
    void applyExports(std::vector<Export>& exports);
    void require(std::string_view name);
    void stamp(std::string_view word);
    int stampValue(std::string_view name);

    const TextKind kind_;
    const Syntax syntax_;
    Builder& builder_;
    const Environment& environment_;
    Importer importer_;
    Labels labels_;
    State state_;
    std::map<std::string, const SourceFile*> includedFiles_;
    std::map<std::string, SymbolId> exportedAliases_;
    std::optional<std::tm> buildTime_;
    // The line in hand. `file_` is null in the text of an `asm` statement.
    const SourceFile* file_ = nullptr;
    std::string_view line_;
    uint32_t lineNumber_ = 0;
    Location location_;
    std::optional<Value> lineAddress_;
};

}  // namespace elfc::assemble
