// Operator precedence, token spelling and the name table.
#include "preprocess/token.h"

namespace elfc::preprocess {

int precedence(TokenKind kind) {
    using enum TokenKind;
    switch (kind) {
    case LogicalOr: return 1;
    case LogicalAnd: return 2;
    case Bar: return 3;
    case Caret: return 4;
    case Ampersand: return 5;
    case Equal:
    case NotEqual: return 6;
    case Less:
    case LessEqual:
    case Greater:
    case GreaterEqual: return 7;
    case ShiftLeft:
    case ShiftRight: return 8;
    case Plus:
    case Minus: return 9;
    case Star:
    case Slash:
    case Percent: return 10;
    default: return 0;
    }
}

std::string spelling(const std::vector<Token>& tokens) {
    std::string text;
    for (const Token& token : tokens) {
        if (token.followsSpace && !text.empty()) text += ' ';
        text += token.text;
    }
    return text;
}

const Name* Names::get(std::string_view text) {
    if (const auto found = byText_.find(text); found != byText_.end()) return found->second;
    names_.push_back({std::string(text), static_cast<uint32_t>(names_.size())});
    const Name* name = &names_.back();
    byText_.emplace(name->text, name);
    return name;
}

}  // namespace elfc::preprocess
