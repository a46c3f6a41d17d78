// Checks and stores a target's settings.
#include "systems/common/settings.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <sstream>

#include "support/spelling.h"
#include "systems/common/z88dk_settings.h"

namespace elfc::systems {
namespace {

// As C writes it, or as manuals do: 8000h, $8000 or 32K.
std::optional<long long> numberOfSetting(std::string text) {
    const bool hasDollar = text.starts_with('$'), hasH = text.ends_with('h') || text.ends_with('H');
    const bool hasK = text.ends_with('k') || text.ends_with('K');
    if (hasH || hasK) text.pop_back();
    if (hasDollar) text.erase(0, 1);
    char* end = nullptr;
    const long long value = std::strtoll(text.c_str(), &end, hasDollar || hasH ? 16 : 0);
    if (text.empty() || *end != '\0') return std::nullopt;
    return hasK ? std::clamp<long long>(value, INT_MIN, INT_MAX) * 1024 : value;
}

// To C it is octal, and in a manual hexadecimal.
bool hasUnclearBase(const std::string& text) {
    return text.starts_with('0') && text.find_first_not_of("0123456789") == std::string::npos &&
           std::strtoll(text.c_str(), nullptr, 10) > 7;
}

}  // namespace

SettingOption parseSetting(std::string text) {
    if (const size_t sign = text.find('='); sign != std::string::npos) text[sign] = ' ';
    std::istringstream words(text);
    SettingOption setting;
    std::getline(words >> setting.name >> std::ws, setting.value);
    setting.value.erase(setting.value.find_last_not_of(" \t") + 1);
    return setting;
}

std::string whyOutOfRange(const SettingOption& setting, long lowest, long highest) {
    const std::string wanted = lowest == highest
                                   ? std::to_string(lowest) + " on this target"
                                   : "a number from " + std::to_string(lowest) + " to " + std::to_string(highest);
    return setting.name + " must be " + wanted + ", not '" + setting.value + "'";
}

std::string settingOfSection(const std::string& section) {
    return std::string(sectionSettingPrefix) + section.substr(section.starts_with('.') ? 1 : 0);
}

std::optional<std::string> Settings::set(std::string_view givenName, const std::string& givenText) {
    const SettingOption given = withUsualSpelling({std::string(givenName), givenText});
    const std::string &name = given.name, &text = given.value;
    if (name.starts_with(sectionSettingPrefix) && !find(name)) declare({name});
    std::vector<std::string_view> names;
    for (Setting& setting : settings_) {
        names.push_back(setting.name);
        if (setting.name != name) continue;
        if (setting.text) {
            const bool isQuoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
            setting.text = isQuoted ? text.substr(1, text.size() - 2) : text;
            if (std::ssize(*setting.text) <= setting.maximum) return std::nullopt;
            return name + " must have at most " + std::to_string(setting.maximum) + " characters";
        }
        if (hasUnclearBase(text))
            return "the base of " + text + " is unclear; write 0x" + text + ", or leave out the leading zero";
        const std::optional<long long> value = numberOfSetting(text);
        if (!value || *value < setting.minimum || *value > setting.maximum)
            return whyOutOfRange(given, setting.minimum, setting.maximum);
        setting.value = static_cast<int>(*value);
        setting.isGiven = true;
        return std::nullopt;
    }
    if (const std::optional<std::string> objection = objectionToZ88dkSetting(given))
        return objection->empty() ? std::nullopt : objection;
    return "this target has no setting '" + name + "'" + suggestion(name, names);
}

const Setting* Settings::find(std::string_view name) const {
    const auto found = std::ranges::find(settings_, name, &Setting::name);
    return found == settings_.end() ? nullptr : &*found;
}

int Settings::operator[](std::string_view name) const {
    const Setting* setting = find(name);
    return setting ? setting->value : 0;
}

std::optional<int> Settings::given(std::string_view name) const {
    const Setting* setting = find(name);
    return setting && setting->isGiven ? std::optional(setting->value) : std::nullopt;
}

}  // namespace elfc::systems
