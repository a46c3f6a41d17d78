// Writes a random program as C that needs only putchar.
#include <iomanip>
#include <set>
#include <sstream>
#include <string>

#include "random/program.h"

namespace elfc::random {
namespace {

constexpr const char* kApart = "__attribute__((noinline)) ";

class Writer {
public:
    explicit Writer(const Program& program) : program_(program) {}

    // Writing a part marks what it uses, so the parts are written again until no more is marked.
    std::string write() {
        used_.insert("main");
        std::string text;
        for (size_t known = 0; known != used_.size();) {
            known = used_.size();
            text = everything();
        }
        return text;
    }

private:
    bool isUsed(const std::string& name) const { return used_.count(name); }

    std::string use(const std::string& name) {
        used_.insert(name);
        return name;
    }

    std::string everything() {
        std::string text = "/* seed " + std::to_string(program_.seed) + " */\nint putchar(int);\n" + helpers();
        for (const TypeRef& type : program_.structs) {
            if (!isUsed(type->name)) continue;
            text += declare(*type, "{");
            for (size_t n = 0; n < type->members.size(); ++n) {
                const int width = type->members[n]->bitFieldWidth;
                text +=
                    ' ' + declare(*type->members[n], memberName(n)) + (width ? ':' + std::to_string(width) : "") + ';';
            }
            text += " };\n";
        }
        for (const Variable& variable : program_.variables) {
            if (variable.isGlobal() && isUsed(variable.name)) text += define(variable);
        }
        for (const Function& function : program_.functions) {
            if (isUsed(function.name) && function.name != "main") text += signature(function, function.name) + ";\n";
        }
        for (size_t n = 0; n < program_.tables.size(); ++n) {
            if (!isUsed(tableName(n))) continue;
            std::string entries;
            for (const int id : program_.tables[n]) append(entries, use(program_.functions[id].name));
            text += signature(program_.functions[program_.tables[n][0]], "(*" + tableName(n) + "[])");
            text += " = {" + entries + "};\n";
        }
        for (const Function& function : program_.functions) {
            if (isUsed(function.name)) text += define(function);
        }
        return text;
    }

    std::string helpers() {
        std::string text = isUsed("va_list") ? "#include <stdarg.h>\n" : "";
        text += std::string(kApart) +
                "static void hex(unsigned char b) { static const char d[] = \"0123456789abcdef\"; putchar(d[b >> 4]); "
                "putchar(d[b & 15]); }\n";
        for (const Integer type : {Integer::UInt, Integer::ULong, Integer::ULongLong}) {
            if (isUsed(zeroName(type))) text += "volatile " + nameOf(type) + ' ' + zeroName(type) + ";\n";
            if (!isUsed(showName(type))) continue;
            text += "static void " + showName(type) + "(unsigned char tag, " + nameOf(type) +
                    " v) { hex(tag); putchar('=');";
            for (int shift = bitsOf(type) - 8; shift > 0; shift -= 8)
                text += " hex(v >> " + std::to_string(shift) + ");";
            text += " hex(v); putchar('\\n'); }\n";
        }
        if (isUsed("showFloat")) {
            text +=
                "static void showFloat(unsigned char tag, float v) { union { float f; unsigned long bits; } u; u.f = "
                "v; " +
                use(showName(Integer::ULong)) + "(tag, v == v ? u.bits : -1); }\n";
        }
        if (isUsed("small")) text += "static float small(float v) { return v > 0 && v < 127 ? v : 1; }\n";
        return text;
    }

    static std::string zeroName(Integer type) { return "zero" + std::to_string(bitsOf(type)); }
    static std::string showName(Integer type) { return "show" + std::to_string(bitsOf(type)); }
    static std::string memberName(size_t n) { return 'm' + std::to_string(n); }
    static std::string tableName(size_t n) { return "table" + std::to_string(n); }
    static std::string labelName(int loop) { return "after" + std::to_string(loop); }
    static void append(std::string& list, const std::string& item) { list += (list.empty() ? "" : ", ") + item; }

    // Declarations

    static std::string nameOf(Integer type) {
        static constexpr const char* kNames[] = {"_Bool", "char",           "signed char", "unsigned char",
                                                 "short", "unsigned short", "int",         "unsigned",
                                                 "long",  "unsigned long",  "long long",   "unsigned long long"};
        return kNames[static_cast<int>(type)];
    }

    std::string declare(const Type& type, const std::string& name) {
        switch (type.kind) {
        case Type::Kind::Pointer: return declare(*type.element, '*' + name);
        case Type::Kind::Array: return declare(*type.element, name + '[' + std::to_string(type.length) + ']');
        case Type::Kind::Float: return "float " + name;
        case Type::Kind::Union: return "union " + use(type.name) + ' ' + name;
        case Type::Kind::Struct: return "struct " + use(type.name) + ' ' + name;
        default:
            return (type.bitFieldWidth && isSigned(type.integer) ? "signed " : "") + nameOf(type.integer) + ' ' + name;
        }
    }

    std::string define(const Variable& variable) {
        const char* prefix = variable.storage == Variable::Storage::ConstantGlobal   ? "const "
                             : variable.storage == Variable::Storage::VolatileGlobal ? "volatile "
                                                                                     : "";
        const std::string initial = variable.initial ? " = " + bare(*variable.initial) : "";
        return prefix + declare(*variable.type, variable.name) + initial + ";\n";
    }

    std::string signature(const Function& function, const std::string& name) {
        std::string parameters;
        for (size_t n = 0; n < function.parameters.size() - function.variadic; ++n) {
            const Variable& parameter = program_.variables[function.parameters[n]];
            append(parameters, declare(*parameter.type, parameter.name));
        }
        if (function.variadic) append(parameters, "...");
        const std::string declarator = name + '(' + (parameters.empty() ? "void" : parameters) + ')';
        return function.result ? declare(*function.result, declarator) : "void " + declarator;
    }

    std::string fetchArguments(const Function& function) {
        const auto first = function.parameters.end() - function.variadic;
        std::string text =
            "    " + use("va_list") + " rest; va_start(rest, " + program_.variables[first[-1]].name + ");\n";
        for (auto id = first; id != function.parameters.end(); ++id) {
            const Variable& parameter = program_.variables[*id];
            const Type& type = *parameter.type;
            const std::string passed = type.isInteger() ? nameOf(promoted(type))
                                       : type.isFloat() ? "double"
                                                        : declare(type, "");
            text += "    " + declare(type, parameter.name) + " = va_arg(rest, " + passed + ");\n";
        }
        return text + "    va_end(rest);\n";
    }

    std::string define(const Function& function) {
        std::string text =
            std::string("\n") + (function.staysApart ? kApart : "") + signature(function, function.name) + " {\n";
        if (function.variadic) text += fetchArguments(function);
        for (const int id : function.locals) {
            if (isUsed(program_.variables[id].name)) text += "    " + define(program_.variables[id]);
        }
        text += block(function.body, "    ");
        if (function.finalResult) text += "    return " + bare(*function.finalResult) + ";\n";
        return text + "}\n";
    }

    // Statements

    std::string block(const Block& statements, const std::string& indent) {
        std::string text;
        for (const Statement& s : statements) {
            text +=
                s.kind == Statement::Kind::Sequence ? block(s.blocks[0], indent) : indent + statement(s, indent) + '\n';
            if (s.isLoop() && isUsed(labelName(s.tag))) text += labelName(s.tag) + ":;\n";
        }
        return text;
    }

    std::string statement(const Statement& s, const std::string& indent) {
        using Kind = Statement::Kind;
        const auto part = [&](size_t n) { return n < s.expressions.size() ? bare(s.expressions[n]) : ""; };
        const auto body = [&](size_t n) { return "{\n" + block(s.blocks[n], indent + "    ") + indent + '}'; };
        switch (s.kind) {
        case Kind::Evaluate: return part(0) + ';';
        case Kind::Show: {
            const Type& type = *s.expressions[0].type;
            return use(type.isFloat() ? "showFloat" : showName(promoted(type))) + '(' + hexadecimal(s.tag) + ", " +
                   part(0) + ");";
        }
        case Kind::If: return "if (" + part(0) + ") " + body(0) + (s.blocks[1].empty() ? "" : " else " + body(1));
        case Kind::For: return "for (" + part(0) + "; " + part(1) + "; " + part(2) + ") " + body(0);
        case Kind::DoWhile: {
            const std::string step = s.expressions.size() > 2 ? part(2) + ", " : "";
            return part(0) + ";\n" + indent + "do " + body(0) + " while (" + step + part(1) + ");";
        }
        case Kind::Switch: return "switch (" + part(0) + ") {\n" + cases(s, indent) + indent + '}';
        case Kind::Break: return "break;";
        case Kind::Continue: return "continue;";
        case Kind::Leave: return "goto " + use(labelName(s.tag)) + ';';
        default: return s.expressions.empty() ? "return;" : "return " + part(0) + ';';
        }
    }

    std::string cases(const Statement& s, const std::string& indent) {
        std::string text;
        for (size_t n = 0; n < s.labels.size(); ++n) {
            text +=
                indent + (s.labels[n] ? "case " + literal(*s.labels[n], promoted(*s.expressions[0].type)) : "default");
            text += (s.blocks[n].empty() ? ":;\n" : ":\n") + block(s.blocks[n], indent + "    ");
        }
        return text;
    }

    // Expressions

    static std::string hexadecimal(uint64_t value) {
        std::ostringstream text;
        text << "0x" << std::hex << value;
        return text.str();
    }

    static std::string literal(int64_t value, Integer type) {
        const std::string suffix = (isSigned(type) ? "" : "U") + std::string(bitsOf(type) / 32, 'L');
        if (!isSigned(type)) return (value >= 0 && value < 256 ? std::to_string(value) : hexadecimal(value)) + suffix;
        if (value == -maximum(type) - 1) return '(' + std::to_string(value + 1) + suffix + " - 1)";
        return std::to_string(value) + suffix;
    }

    std::string literal(int64_t value, const Type& type) {
        if (type.isInteger()) return literal(value, type.integer);
        if (type.isPointer()) return '(' + declare(type, "") + ")0";
        std::ostringstream text;
        text << std::showpoint << std::setprecision(9) << toFloat(value) << 'f';
        return text.str();
    }

    static std::string symbol(Op op) {
        static constexpr const char* kSymbols[] = {"-",  "~",  "!", "+",  "-", "*",  "/",  "%",  "&",  "|", "^",
                                                   "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&&", "||"};
        return kSymbols[static_cast<int>(op) - static_cast<int>(Op::Negate)];
    }

    static std::string cast(Integer type) { return '(' + nameOf(type) + ')'; }

    // With parentheses unless it binds as tightly as a postfix operator.
    std::string operand(const Expression& e) {
        const std::string text = bare(e);
        const bool isTight = e.op <= Op::Index || e.op == Op::PostIncrement || e.op >= Op::Call;
        return isTight && text[0] != '-' ? text : '(' + text + ')';
    }

    std::string index(const Expression& user, const Expression& e, size_t length) {
        return '[' + (user.masked ? "(unsigned)" + operand(e) + " % " + std::to_string(length) : bare(e)) + ']';
    }

    std::string list(const std::vector<Expression>& items) {
        std::string text;
        for (const Expression& item : items) append(text, bare(item));
        return text;
    }

    // No prototype converts what goes through `...`.
    std::string arguments(const Expression& call, const Function& callee) {
        std::string text;
        for (size_t n = 0; n < callee.parameters.size(); ++n) {
            const Type& type = *program_.variables[callee.parameters[n]].type;
            const bool needsCast = n + callee.variadic >= callee.parameters.size() && type.isScalar();
            append(text, needsCast ? '(' + declare(type, ")") + operand(call.operands[n]) : bare(call.operands[n]));
        }
        return '(' + text + ')';
    }

    std::string bare(const Expression& e) {
        const std::vector<Expression>& parts = e.operands;
        const char* const step = e.value > 0 ? "++" : "--";
        switch (e.op) {
        case Op::Constant: return literal(e.value, *e.type);
        case Op::Opaque:
            return '(' + literal(e.value, *e.type) + " ^ " + cast(e.type->integer) + use(zeroName(e.type->integer)) +
                   ')';
        case Op::Variable: return use(program_.variables[e.value].name);
        case Op::Member:
            if (parts[0].op == Op::Dereference) return operand(parts[0].operands[0]) + "->" + memberName(e.value);
            return operand(parts[0]) + '.' + memberName(e.value);
        case Op::Index: return operand(parts[0]) + index(e, parts[1], parts[0].type->length);
        case Op::Bytes: return "(unsigned char *)&" + operand(parts[0]);
        case Op::Dereference: return '*' + operand(parts[0]);
        case Op::Address: return '&' + operand(parts[0]);
        case Op::Cast:
            if (e.type->isFloat()) return "(float)" + operand(parts[0]);
            return cast(e.type->integer) + (e.masked ? use("small") + '(' + bare(parts[0]) + ')' : operand(parts[0]));
        case Op::Negate:
            if (e.wraps)
                return cast(e.type->integer) + '-' + cast(unsignedVersion(e.type->integer)) + operand(parts[0]);
            [[fallthrough]];
        case Op::Complement:
        case Op::Not: return symbol(e.op) + operand(parts[0]);
        case Op::Conditional: return operand(parts[0]) + " ? " + operand(parts[1]) + " : " + operand(parts[2]);
        case Op::Comma: return list(parts);
        case Op::Assign: return assignment(parts[0], parts[1], e.value);
        case Op::PreIncrement: return step + operand(parts[0]);
        case Op::PostIncrement: return operand(parts[0]) + step;
        case Op::Call: return use(program_.functions[e.value].name) + arguments(e, program_.functions[e.value]);
        case Op::CallThroughTable:
            return use(tableName(e.value)) + index(e, parts.back(), program_.tables[e.value].size()) +
                   arguments(e, program_.functions[program_.tables[e.value][0]]);
        case Op::List: return '{' + list(parts) + '}';
        default:
            if (!e.wraps) return operand(parts[0]) + ' ' + symbol(e.op) + ' ' + rightOperand(e);
            return cast(e.type->integer) + '(' + cast(unsignedVersion(e.type->integer)) + operand(parts[0]) + ' ' +
                   symbol(e.op) + ' ' + rightOperand(e) + ')';
        }
    }

    std::string rightOperand(const Expression& e) {
        const std::string plain = operand(e.operands[1]);
        if (!e.masked) return plain;
        const Integer type = e.type->integer;
        if (e.op >= Op::ShiftLeft) return '(' + plain + " & " + std::to_string(bitsOf(type) - 1) + ')';
        return "((" + plain + " & " + literal(maximum(type), type) + ") | 1)";
    }

    std::string assignment(const Expression& target, const Expression& source, bool compound) {
        const std::string left = bare(target);
        const bool hasShortForm = source.op >= Op::Add && source.op <= Op::ShiftRight && !source.wraps;
        if (!compound || !hasShortForm || bare(source.operands[0]) != left) return left + " = " + bare(source);
        const std::string right = rightOperand(source), sign = symbol(source.op);
        if (right == "1" && source.op <= Op::Subtract) return operand(target) + sign + sign;
        return left + ' ' + sign + "= " + right;
    }

    const Program& program_;
    std::set<std::string> used_;
};

}  // namespace

std::string toC(const Program& program) { return Writer(program).write(); }

}  // namespace elfc::random
