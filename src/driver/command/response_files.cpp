// `@FILE`, which stands for the words in that file.
#include <string_view>
#include <system_error>
#include <utility>

#include "driver/command/options.h"
#include "object/text.h"
#include "support/budget.h"
#include "support/files.h"

namespace elfc::driver {
namespace {

constexpr size_t maxResponseFiles = 1000;

// As GCC reads them, except that a backslash before a name stays, for the sake of Windows' paths.
std::vector<std::string> wordsOfFile(const SourceFile& file, const Sources& sources) {
    const std::string& text = file.text;  // which ends with a newline
    std::vector<std::string> words;
    for (size_t at = 0; at < text.size(); ++at) {
        if (object::isBlank(text[at])) continue;
        std::string& word = words.emplace_back();
        char quote = 0;
        size_t opening = 0;
        for (; at < text.size() && (quote || !object::isBlank(text[at])); ++at) {
            const char letter = text[at];
            if (letter == '\\' &&
                std::string_view(" \t'\"\\$`#&;()<>|*?[]{}~!").find(text[at + 1]) != std::string_view::npos) {
                word += text[++at];
            } else if (quote && letter == quote) {
                quote = 0;
            } else if (!quote && (letter == '"' || letter == '\'')) {
                quote = letter;
                opening = at;
            } else {
                word += letter;
            }
        }
        if (quote) throw BuildError("the quote is not closed", sources.place(file.at(opening)));
    }
    return words;
}

}  // namespace

std::vector<std::string> withResponseFiles(const std::vector<std::string>& arguments,
                                           std::vector<std::filesystem::path>& files) {
    Sources sources;
    size_t bytesRead = 0;
    std::vector<std::string> words;
    std::vector<std::string> toCome(arguments.rbegin(), arguments.rend());
    while (!toCome.empty() && toCome.back() != "--") {
        std::string word = std::move(toCome.back());
        toCome.pop_back();
        if (std::error_code ignored; word.size() < 2 || word[0] != '@' || std::filesystem::exists(word, ignored)) {
            words.push_back(std::move(word));
            continue;
        }
        files.emplace_back(word.substr(1));
        const SourceFile& file = sources.add(word.substr(1), readFile(files.back()));
        bytesRead += file.text.size();
        if (files.size() > maxResponseFiles || bytesRead > maxFileMegabytes << 20)
            throw BuildError("the files of options exceed the limit of " + std::to_string(maxResponseFiles) +
                             " files or " + std::to_string(maxFileMegabytes) + " MB; '" + word + "' may name itself");
        const std::vector<std::string> inside = wordsOfFile(file, sources);
        toCome.insert(toCome.end(), inside.rbegin(), inside.rend());
    }
    words.insert(words.end(), toCome.rbegin(), toCome.rend());
    return words;
}

}  // namespace elfc::driver
