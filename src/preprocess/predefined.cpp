// ISO C's predefined macros, and those by which GCC describes a data model.
#include "preprocess/predefined.h"

#include <array>
#include <cstdlib>
#include <ctime>
#include <string_view>

namespace elfc::preprocess {
namespace {

constexpr const char* fixedMacros = R"(#define __ELFC__ 1
#define __STDC__ 1
#define __STDC_VERSION__ 201112L
#define __STDC_HOSTED__ 1
#define __STDC_NO_ATOMICS__ 1
#define __STDC_NO_COMPLEX__ 1
#define __STDC_NO_THREADS__ 1
#define __STDC_NO_VLA__ 1
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __CHAR_BIT__ 8
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 2
#define __SIZEOF_LONG__ 4
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_POINTER__ 2
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 4
#define __SIZEOF_LONG_DOUBLE__ 4
#define __SIZEOF_SIZE_T__ 2
#define __SIZEOF_PTRDIFF_T__ 2
#define __SIZEOF_WCHAR_T__ 2
#define __SCHAR_MAX__ 127
#define __SHRT_MAX__ 32767
#define __INT_MAX__ 32767
#define __LONG_MAX__ 2147483647L
#define __LONG_LONG_MAX__ 9223372036854775807LL
#define __FLT_RADIX__ 2
#define __FLT_EVAL_METHOD__ 0
)";

void define(std::string& text, const std::string& name, const std::string& value) {
    text.append("#define __").append(name).append("__ ").append(value) += '\n';
}

void defineIntegerType(std::string& text, const std::string& name, const char* type, const char* largest) {
    define(text, name + "_TYPE", type);
    define(text, name + "_MAX", largest);
}

void defineIntegerTypes(std::string& text) {
    for (const std::string family : {"INT", "INT_LEAST"}) {
        defineIntegerType(text, family + "8", "signed char", "127");
        defineIntegerType(text, "U" + family + "8", "unsigned char", "255");
    }
    for (const std::string name : {"INT16", "INT_LEAST16", "INTPTR", "PTRDIFF"}) {
        defineIntegerType(text, name, "int", "32767");
    }
    for (const std::string name : {"UINT16", "UINT_LEAST16", "UINTPTR", "SIZE", "WCHAR", "WINT"}) {
        defineIntegerType(text, name, "unsigned int", "65535U");
    }
    for (const std::string name : {"INT32", "INT_LEAST32"}) {
        defineIntegerType(text, name, "long", "2147483647L");
        defineIntegerType(text, "U" + name, "unsigned long", "4294967295UL");
    }
    for (const std::string name : {"INT64", "INT_LEAST64", "INTMAX"}) {
        defineIntegerType(text, name, "long long", "9223372036854775807LL");
        defineIntegerType(text, "U" + name, "unsigned long long", "18446744073709551615ULL");
    }
    define(text, "CHAR16_TYPE", "unsigned int");
    define(text, "CHAR32_TYPE", "unsigned long");
}

void defineFloatLimits(std::string& text, const std::string& type, const std::string& suffix) {
    define(text, type + "_MANT_DIG", "24");
    define(text, type + "_DIG", "6");
    define(text, type + "_MIN_EXP", "(-125)");
    define(text, type + "_MAX_EXP", "128");
    define(text, type + "_MIN_10_EXP", "(-37)");
    define(text, type + "_MAX_10_EXP", "38");
    define(text, type + "_MAX", "3.40282347e+38" + suffix);
    define(text, type + "_MIN", "1.17549435e-38" + suffix);
    define(text, type + "_EPSILON", "1.19209290e-7" + suffix);
    define(text, type + "_DENORM_MIN", "1.40129846e-45" + suffix);
}

// SOURCE_DATE_EPOCH, where it is set, makes a build that uses these macros reproducible.
void defineDateAndTime(std::string& text) {
    const char* epoch = std::getenv("SOURCE_DATE_EPOCH");
    const std::time_t now = epoch ? static_cast<std::time_t>(std::strtoll(epoch, nullptr, 10)) : std::time(nullptr);
    const std::tm* parts = epoch ? std::gmtime(&now) : std::localtime(&now);
    const std::tm time = parts ? *parts : std::tm{};
    std::array<char, 64> buffer{};
    // C pads the day with a space, which Windows' strftime cannot do.
    std::strftime(buffer.data(), buffer.size(), "\"%b %d %Y\"", &time);
    if (char& tens = buffer[std::string_view("\"Jan ").size()]; tens == '0') tens = ' ';
    define(text, "DATE", buffer.data());
    std::strftime(buffer.data(), buffer.size(), "\"%H:%M:%S\"", &time);
    define(text, "TIME", buffer.data());
}

}  // namespace

std::string predefinedMacros(bool hasSignedChar) {
    std::string text = fixedMacros;
    if (!hasSignedChar) define(text, "CHAR_UNSIGNED", "1");
    defineIntegerTypes(text);
    defineFloatLimits(text, "FLT", "F");
    defineFloatLimits(text, "DBL", "");
    defineFloatLimits(text, "LDBL", "L");
    defineDateAndTime(text);
    return text;
}

std::string commandLineMacros(const std::vector<MacroOption>& options) {
    std::string text;
    for (const MacroOption& option : options) {
        std::string line = option.value ? "#define " + option.name + " " + *option.value : "#undef " + option.name;
        for (char& c : line) {
            if (c == '\n' || c == '\r') c = ' ';
        }
        // The empty line ends a value whose last character is a backslash.
        text.append(line) += "\n\n";
    }
    return text;
}

}  // namespace elfc::preprocess
