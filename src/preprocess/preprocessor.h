// Obeys a file's directives and hands out its tokens, one at a time.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "preprocess/expander.h"
#include "preprocess/headers.h"
#include "preprocess/lexer.h"
#include "preprocess/macros.h"
#include "preprocess/preprocess.h"
#include "preprocess/warning_pragmas.h"

namespace elfc::preprocess {

class Preprocessor {
public:
    Preprocessor(const SourceFile& file, const Options& options, Sources& sources, Diagnostics& diagnostics);
    Preprocessor(const Preprocessor&) = delete;
    Preprocessor& operator=(const Preprocessor&) = delete;

    // A pragma that is not only for the preprocessor comes as a token.
    Token next(Context context = Context::Anywhere);
    Names& names() { return names_; }
    Macros& macros() { return macros_; }

private:
    struct Conditional {
        Location location;
        bool wasTaken = false;
        bool hasElse = false;
    };

    struct OpenFile {
        OpenFile(Lexer lexer, Header* header) : lexer(std::move(lexer)), header(header) {}

        Lexer lexer;
        Header* header;
        std::vector<Conditional> conditionals;
        bool yields = false;
        const Name* guard = nullptr;  // tested by an `#ifndef` that may enclose the whole file
        int outerItemCount = 0;       // tokens and directives outside every conditional
    };

    Lexer& lexer() { return files_.back().lexer; }
    void open(const SourceFile& file, Header& header);
    void close();
    Token nextFromFiles();
    std::optional<Token> directive();
    bool takeAssemblyBracket(std::string_view word, Location where, Lexer& line);
    std::vector<Token> lineWithName(const Token& directive);

    void beginConditional(const Token& directive);
    bool continueConditional(const Token& directive);
    bool condition(const Token& directive);
    std::vector<Token> resolveHasInclude(const std::vector<Token>& line);
    void skipGroups();

    std::optional<HeaderName> headerName(std::span<const Token> tokens, Location where);
    void include(const Token& directive);
    void enter(Header& header, Location directive);
    void includeNextForced();
    void renumber(const Token& directive, std::vector<Token> line);
    std::optional<Token> pragma(Lexer& line);
    std::optional<Token> pragmaOperator(const Token& keyword);

    Sources& sources_;
    Diagnostics& diagnostics_;
    Names names_;
    Macros macros_;
    Headers headers_;
    Expander expander_;
    WarningPragmas warningPragmas_;
    const bool hasSignedChar_;
    std::deque<std::string> forcedIncludes_;  // those still to be read
    Location commandLine_;
    std::deque<OpenFile> files_;
    std::deque<Token> standIns_;  // for a directive that has been read
    const Name* pragmaKeyword_;
    size_t renumberingCount_ = 0;
    bool expandsAssembly_ = true;  // SDCC's `#pragma preproc_asm`
};

}  // namespace elfc::preprocess
