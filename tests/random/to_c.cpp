// Writes a random program as C that prints through putchar alone.
#include <iomanip>
#include <set>
#include <sstream>
#include <string>
#include <utility>

#include "random/program.h"

namespace elfc::random {
namespace {

constexpr const char* kApart = "__attribute__((noinline)) ";

constexpr const char* kMoveBytes = R"(static void moveBytes(void *to, void *from, unsigned n) {
    unsigned char *d = to, *s = from;
    if ((unsigned)d < (unsigned)s) while (n--) *d++ = *s++; else while (n--) d[n] = s[n];
}
)";

// Each is written if it is used.
constexpr std::pair<const char*, const char*> kPointerHelpers[] = {
    {"stepBack", "static void *stepBack(void *p, unsigned n) { return (char *)p - n; }\n"},
    {"payload0", "static void *payload0(void *p) { return p; }\n"},
    {"payload1",
     "static void *payload1(void *p) { struct { char kind; void *data; } a, b; a.kind = 1; a.data = p; "
     "b = a; return b.data; }\n"},
    {"clearBytes", "static void clearBytes(void *to, unsigned n) { char *d = to; while (n--) *d++ = 0; }\n"},
    {"copyBytes",
     "static void copyBytes(void *to, void *from, unsigned n) { for (unsigned i = 0; i < n; i++) "
     "((char *)to)[i] = ((char *)from)[i]; }\n"},
};

constexpr const char* kInstallHook = R"(#ifdef __Z80__
    *(volatile unsigned char *)0xFD9F = 0xC3;
    *(void (*volatile *)(void))0xFDA0 = handler;
#endif
)";

std::string includes(const std::string& text) {
    static constexpr std::pair<const char*, const char*> kSigns[] = {
        {"_interrupts", "hardware"}, {"jmp_buf", "setjmp"}, {"va_list", "stdarg"}, {"memcpy", "string"},
        {"memmove", "string"},       {"strlen", "string"},  {"memset", "string"},  {"offsetof", "stddef"}};
    std::string lines;
    for (const auto& [sign, header] : kSigns) {
        const std::string line = std::string("#include <") + header + ".h>\n";
        if (text.find(sign) != std::string::npos && lines.find(line) == std::string::npos) lines += line;
    }
    return lines;
}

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
        return heading() + includes(text) + text;
    }

private:
    bool isUsed(const std::string& name) const { return used_.count(name); }

    std::string use(const std::string& name) {
        used_.insert(name);
        return name;
    }

    std::string heading() const {
        std::string text = "/* seed " + std::to_string(program_.seed);
        for (const Feature feature : program_.features) text += ", " + random::nameOf(feature);
        text += " */\n";
        if (!program_.handler) return text;
        return text + "#pragma output SIM_INTERRUPT_CYCLES = " + std::to_string(program_.interruptInterval) + '\n';
    }

    std::string everything() {
        std::string text = "int putchar(int);\n" + helpers();
        for (const auto& route : program_.routes) {
            if (isUsed(route->name)) text += route->types;
        }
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
        lateInitialisers_.clear();
        for (const Variable& variable : program_.variables) {
            if (variable.isGlobal() && isUsed(variable.name)) text += define(variable);
        }
        for (const auto& route : program_.routes) {
            if (!isUsed(route->name)) continue;
            if (route->anchor) use(program_.variables[*route->anchor].name);
            text += route->functions;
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
        std::string text =
            std::string(kApart) +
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
        if (isUsed("moveBytes")) text += kMoveBytes;
        for (const auto& [name, definition] : kPointerHelpers) {
            if (isUsed(name)) text += definition;
        }
        if (isUsed("allocate")) {
            text += "#define HEAP_BYTES " + std::to_string(program_.heapBytes + 16) + '\n' + program_.allocator;
        }
        for (int n = 0; n < kJumpBuffers; ++n) {
            if (isUsed(bufferName(n))) text += (isLocalBuffer(n) ? "jmp_buf *" : "jmp_buf ") + bufferName(n) + ";\n";
        }
        return text;
    }

    static std::string zeroName(Integer type) { return "zero" + std::to_string(bitsOf(type)); }
    static std::string showName(Integer type) { return "show" + std::to_string(bitsOf(type)); }
    static std::string memberName(size_t n) { return 'm' + std::to_string(n); }
    static std::string tableName(size_t n) { return "table" + std::to_string(n); }
    static std::string labelName(int loop) { return "after" + std::to_string(loop); }
    static std::string bufferName(int n) { return "jump" + std::to_string(n); }
    static bool isLocalBuffer(int n) { return n % 2; }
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
        case Type::Kind::Pointer:
            if (!type.route) return declare(*type.element, '*' + name);
            use(type.route->name);
            return type.route->carrier + ' ' + name;
        case Type::Kind::Array: return declare(*type.element, name + '[' + std::to_string(type.length) + ']');
        case Type::Kind::Float: return "float " + name;
        case Type::Kind::Union: return "union " + use(type.name) + ' ' + name;
        case Type::Kind::Struct: return "struct " + use(type.name) + ' ' + name;
        default:
            return (type.bitFieldWidth && isSigned(type.integer) ? "signed " : "") + nameOf(type.integer) + ' ' + name;
        }
    }

    // The type's name, with no regard to any route.
    std::string plainName(const Type& type) {
        return type.isPointer() ? declare(*type.element, "*") : declare(type, "");
    }

    std::string define(const Variable& variable) {
        using enum Variable::Storage;
        const bool isVolatile = variable.storage == VolatileGlobal || variable.storage == VolatileLocal;
        const std::string text = (variable.storage == ConstantGlobal ? "const " : "") +
                                 declare(*variable.type, (isVolatile ? "volatile " : "") + variable.name);
        if (!variable.initial) return text + ";\n";
        return text + " = " +
               (variable.isGlobal() ? constantValue(*variable.initial, *variable.type, variable.name)
                                    : converted(*variable.initial, *variable.type)) +
               ";\n";
    }

    // What is no constant is left for main to store.
    std::string constantValue(const Expression& e, const Type& type, const std::string& path) {
        if (type.route && type.route->isCast) return '(' + type.route->carrier + ')' + operand(e);
        if (type.route) {
            lateInitialisers_ += "    " + path + " = " + converted(e, type) + ";\n";
            return type.route->types.empty() ? "0" : "{0}";
        }
        if (e.op != Op::List) return bare(e);
        std::string text;
        for (size_t n = 0; n < e.operands.size(); ++n) {
            append(text, type.element
                             ? constantValue(e.operands[n], *type.element, path + '[' + std::to_string(n) + ']')
                             : constantValue(e.operands[n], *type.members[n], path + '.' + memberName(n)));
        }
        return '{' + text + '}';
    }

    std::string signature(const Function& function, const std::string& name) {
        std::string parameters;
        for (size_t n = 0; n < function.parameters.size() - function.variadic; ++n) {
            const Variable& parameter = program_.variables[function.parameters[n]];
            append(parameters, declare(*parameter.type, parameter.name));
        }
        if (function.variadic) append(parameters, "...");
        const std::string declarator = name + '(' + (parameters.empty() ? "void" : parameters) + ')';
        if (function.result) return declare(*function.result, declarator);
        if (!program_.handler || &function != &program_.functions[*program_.handler]) return "void " + declarator;
        return "void " + declarator +
               (program_.has(Feature::Hook) ? "\n#ifndef __Z80__\n__interrupt\n#endif\n" : " __interrupt");
    }

    std::string fetchArguments(bool declares) {
        const Function& function = *function_;
        const auto first = function.parameters.end() - function.variadic;
        std::string text = "va_start(rest, " + program_.variables[first[-1]].name + "); ";
        for (auto id = first; id != function.parameters.end(); ++id) {
            const Variable& parameter = program_.variables[*id];
            const Type& type = *parameter.type;
            const std::string passed = type.isInteger() ? nameOf(promoted(type))
                                       : type.isFloat() ? "double"
                                                        : plainName(type);
            text += (declares ? declare(type, parameter.name) : parameter.name) + " = " +
                    hidden("va_arg(rest, " + passed + ')', type) + "; ";
        }
        return text + "va_end(rest);";
    }

    std::string define(const Function& function) {
        std::string text =
            std::string("\n") + (function.staysApart ? kApart : "") + signature(function, function.name) + " {\n";
        function_ = &function;
        if (function.name == "main") text += lateInitialisers_;
        if (function.variadic) text += "    va_list rest;\n    " + fetchArguments(true) + '\n';
        for (const int id : function.locals) {
            if (isUsed(program_.variables[id].name)) text += "    " + define(program_.variables[id]);
        }
        text += block(function.body, "    ");
        if (function.finalResult) text += "    return " + converted(*function.finalResult, *function.result) + ";\n";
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
        case Kind::Try:
        case Kind::Retry: return attempt(s, body(0), body(1));
        case Kind::Throw:
            return "longjmp(" + std::string(isLocalBuffer(s.tag) ? "*" : "") + use(bufferName(s.tag)) + ", " +
                   std::to_string(jumpValue(s.tag)) + ");";
        case Kind::FetchArguments: return fetchArguments(false);
        case Kind::Interruptible:
            use(program_.functions[*program_.handler].name);
            return part(0) + ";\n" + indent + "disable_interrupts();\n" +
                   (program_.has(Feature::Hook) ? kInstallHook : "") + indent + part(1) + ";\n" + indent +
                   "enable_interrupts();\n" + block(s.blocks[0], indent) + indent + "disable_interrupts();\n" + indent +
                   part(2) + ';';
        case Kind::Barrier: return s.form % 2 ? "__critical {}" : "disable_interrupts(); enable_interrupts();";
        case Kind::Await: return part(0) + ";\n" + indent + waitingLoop(s.form, part(1), part(2));
        case Kind::Break: return "break;";
        case Kind::Continue: return "continue;";
        case Kind::Leave: return "goto " + use(labelName(s.tag)) + ';';
        default:
            return s.expressions.empty() ? "return;"
                                         : "return " + converted(s.expressions[0], *function_->result) + ';';
        }
    }

    static int jumpValue(int buffer) {
        static constexpr int kValues[kJumpBuffers] = {1, 0, 256, -1};
        return kValues[buffer];
    }

    std::string attempt(const Statement& s, const std::string& guarded, const std::string& recovery) {
        const std::string buffer = use(bufferName(s.tag));
        const std::string call = "setjmp(" + (isLocalBuffer(s.tag) ? "here" : buffer) + ')';
        const int result = jumpValue(s.tag) ? jumpValue(s.tag) : 1;
        const std::string wasThrown = s.form % 2 ? call : call + " == " + std::to_string(result);
        const std::string text = s.kind == Statement::Kind::Retry ? "if (" + wasThrown + ") " + recovery + ' ' + guarded
                                 : s.form / 2 % 2 ? "if (" + wasThrown + ") " + recovery + " else " + guarded
                                                  : "if (!" + call + ") " + guarded + " else " + recovery;
        return isLocalBuffer(s.tag) ? "{ jmp_buf here; " + buffer + " = &here; " + text + " }" : text;
    }

    static std::string waitingLoop(int form, const std::string& test, const std::string& meanwhile) {
        switch (form % 3) {
        case 0: return "while (" + test + ") " + meanwhile + ';';
        case 1: return "do " + meanwhile + "; while (" + test + ");";
        default: return "for (;; " + meanwhile + ") if (!(" + test + ")) break;";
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
        if (type.isPointer()) return '(' + plainName(type) + ")0";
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
        return isTight && text[0] != '-' && !e.type->route ? text : '(' + text + ')';
    }

    std::string offset(const Expression& user, const Expression& e, size_t length) {
        return user.masked ? "(unsigned)" + operand(e) + " % " + std::to_string(length) : bare(e);
    }

    std::string index(const Expression& user, const Expression& e, size_t length) {
        return '[' + offset(user, e, length) + ']';
    }

    std::string sizeOf(const Type& type) { return "sizeof(" + declare(type, ")"); }

    std::string inBytes(const Expression& pointer, Spelling spelling) {
        return (spelling == Spelling::ThroughChars ? "(char *)" : "(unsigned)") + operand(pointer);
    }

    // The address of an element, by way of its size.
    std::string scaledSum(const Expression& e, const std::string& number) {
        const Type& element = *e.operands[0].type->element;
        return '(' + declare(element, "*)(") + inBytes(e.operands[0], e.spelling) + " + (int)(" + number + ") * (int)" +
               sizeOf(element) + ')';
    }

    std::string pointerArithmetic(const Expression& e) {
        const Expression &left = e.operands[0], &right = e.operands[1];
        if (e.op == Op::Subtract) {
            if (e.spelling == Spelling::Plain) return operand(left) + " - " + operand(right);
            return "(int)(" + inBytes(left, e.spelling) + " - " + inBytes(right, e.spelling) + ") / (int)" +
                   sizeOf(*left.type->element);
        }
        const std::string number = offset(e, right, left.type->length + 1);
        if (e.spelling != Spelling::Plain) return scaledSum(e, number);
        return operand(left) + " + " + (e.masked ? number : operand(right));
    }

    std::string hidden(const std::string& pointer, const Type& type) {
        return type.route ? "hide" + use(type.route->name) + '(' + pointer + ')' : pointer;
    }

    // The value of `e` as it is stored in an object of `type`.
    std::string converted(const Expression& e, const Type& type) {
        if (type.route && type.route == e.type->route && e.op != Op::Constant) return carried(e);
        if (e.op != Op::List) return hidden(bare(e), type);
        std::string text;
        for (size_t n = 0; n < e.operands.size(); ++n) {
            append(text, converted(e.operands[n], type.element ? *type.element : *type.members[n]));
        }
        return '{' + text + '}';
    }

    static std::string quoted(const Expression& letters) {
        std::string text;
        for (const Expression& letter : letters.operands) text += static_cast<char>(letter.value);
        return '"' + text + '"';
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
            append(text, needsCast ? '(' + plainName(type) + ')' + operand(call.operands[n])
                                   : converted(call.operands[n], type));
        }
        return '(' + text + ')';
    }

    std::string bare(const Expression& e) {
        if (!e.type->route || e.op == Op::Constant || e.op == Op::Assign || e.op == Op::Comma) return carried(e);
        return '(' + plainName(*e.type) + ")reveal" + use(e.type->route->name) + '(' + carried(e) + ')';
    }

    // A pointer that has a route is left in its carrier.
    std::string carried(const Expression& e) {
        const std::vector<Expression>& parts = e.operands;
        const char* const step = e.value > 0 ? "++" : "--";
        switch (e.op) {
        case Op::Constant: return literal(e.value, *e.type);
        case Op::Opaque:
            return '(' + literal(e.value, *e.type) + " ^ " + cast(e.type->integer) + use(zeroName(e.type->integer)) +
                   ')';
        case Op::Variable: {
            const Variable& variable = program_.variables[e.value];
            return variable.storage == Variable::Storage::Literal ? quoted(*variable.initial) : use(variable.name);
        }
        case Op::Member:
            if (parts[0].op == Op::Dereference) return operand(parts[0].operands[0]) + "->" + memberName(e.value);
            return operand(parts[0]) + '.' + memberName(e.value);
        case Op::Index:
            if (e.spelling != Spelling::Plain)
                return "(*" + scaledSum(e, offset(e, parts[1], parts[0].type->length)) + ')';
            return operand(parts[0]) + index(e, parts[1], parts[0].type->length);
        case Op::Bytes: return "(unsigned char *)&" + operand(parts[0]);
        case Op::Dereference: return '*' + operand(parts[0]);
        case Op::Address: return '&' + (parts[0].type->route ? carried(parts[0]) : operand(parts[0]));
        case Op::Cast:
            if (e.type->route) return converted(parts[0], *e.type);
            if (e.type->isPointer()) return '(' + plainName(*e.type) + ')' + operand(parts[0]);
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
        case Op::Allocate: return use("allocate") + '(' + blockSize(*e.type) + ')';
        case Op::Release: return "release(" + bare(parts[0]) + ", " + blockSize(*parts[0].type) + ')';
        case Op::Move:
            return (e.spelling == Spelling::Plain ? "memmove" : use("moveBytes")) + '(' + bare(parts[0]) + ", " +
                   bare(parts[1]) + ", " + operand(parts[2]) + " * " + sizeOf(*parts[0].type->element) + ')';
        case Op::StringLength: return "strlen(" + bare(parts[0]) + ')';
        case Op::Owner: return "((" + plainName(*e.type) + ')' + owner(e) + ')';
        case Op::Payload:
            return "((" + plainName(*e.type) + ')' + use("payload" + std::to_string(e.value)) + '(' + bare(parts[0]) +
                   "))";
        case Op::ClearRun:
        case Op::CopyRun: return run(e);
        default:
            if (parts[0].type->element && e.op <= Op::Subtract) return pointerArithmetic(e);
            if (!e.wraps) return operand(parts[0]) + ' ' + symbol(e.op) + ' ' + rightOperand(e);
            return cast(e.type->integer) + '(' + cast(unsignedVersion(e.type->integer)) + operand(parts[0]) + ' ' +
                   symbol(e.op) + ' ' + rightOperand(e) + ')';
        }
    }

    std::string offsetOf(const Type& record, size_t member) {
        if (member == record.members.size()) return sizeOf(record);
        return "offsetof(" + declare(record, ", ") + memberName(member) + ')';
    }

    std::string owner(const Expression& e) {
        const std::string pointer = operand(e.operands[0]), offset = offsetOf(*e.type->element, e.value);
        if (e.spelling != Spelling::Plain) return use("stepBack") + '(' + pointer + ", " + offset + ')';
        return e.value ? "((char *)" + pointer + " - " + offset + ')' : pointer;
    }

    std::string run(const Expression& e) {
        const Type& record = *e.operands[0].type->element;
        const auto start = [&](size_t side, int number) {
            return (record.members[number]->kind == Type::Kind::Array ? "" : "&") + operand(e.operands[side]) + "->" +
                   memberName(number);
        };
        const bool isDifference = e.endOfRun < std::ssize(record.members) && (e.value + e.endOfRun) % 3 == 0;
        const std::string size = isDifference ? "(char *)" + start(0, e.endOfRun) + " - (char *)" + start(0, e.value)
                                              : offsetOf(record, e.endOfRun) + " - " + offsetOf(record, e.value);
        const bool isOwn = e.spelling != Spelling::Plain;
        if (e.op == Op::ClearRun)
            return (isOwn ? use("clearBytes") : "memset") + '(' + start(0, e.value) + (isOwn ? ", " : ", 0, ") + size +
                   ')';
        return (isOwn ? use("copyBytes") : "memcpy") + '(' + start(0, e.value) + ", " + start(1, e.value) + ", " +
               size + ')';
    }

    std::string blockSize(const Type& pointer) {
        return std::to_string(pointer.length) + " * " + sizeOf(*pointer.element);
    }

    std::string rightOperand(const Expression& e) {
        const std::string plain = operand(e.operands[1]);
        if (!e.masked) return plain;
        const Integer type = e.type->integer;
        if (e.op >= Op::ShiftLeft) return '(' + plain + " & " + std::to_string(bitsOf(type) - 1) + ')';
        return "((" + plain + " & " + literal(maximum(type), type) + ") | 1)";
    }

    std::string assignment(const Expression& target, const Expression& source, bool compound) {
        const std::string left = carried(target);
        const bool hasShortForm = source.op >= Op::Add && source.op <= Op::ShiftRight && !source.wraps;
        if (!compound || !hasShortForm || bare(source.operands[0]) != left)
            return left + " = " + converted(source, *target.type);
        const std::string right = rightOperand(source), sign = symbol(source.op);
        if (right == "1" && source.op <= Op::Subtract) return operand(target) + sign + sign;
        return left + ' ' + sign + "= " + right;
    }

    const Program& program_;
    const Function* function_ = nullptr;  // that is being written
    std::set<std::string> used_;
    std::string lateInitialisers_;
};

}  // namespace

std::string toC(const Program& program) { return Writer(program).write(); }

}  // namespace elfc::random
