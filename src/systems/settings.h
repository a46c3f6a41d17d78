// A target's named numbers, such as the address of RAM, under the names that z88dk gives them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace elfc::systems {

struct Setting {
    std::string_view name;
    int value = 0;
    int minimum = 0;
    int maximum = 0xFFFF;
};

class Settings {
public:
    void declare(const Setting& setting) { settings_.push_back(setting); }
    // `text` is a number as C writes it. Gives the cause if the name or the value is wrong.
    [[nodiscard]] std::optional<std::string> set(std::string_view name, const std::string& text);
    int operator[](std::string_view name) const;

private:
    std::vector<Setting> settings_;
};

}  // namespace elfc::systems
