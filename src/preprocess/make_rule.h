// The rules of -MD and -MM.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace elfc::preprocess {

// The file's name as it must be written before the colon of a rule.
std::string targetForMake(const std::filesystem::path& path);

// `targets` is written as it is. Each header also gets an empty rule, so that deleting one does not stop make.
std::string ruleForMake(const std::string& targets, const std::vector<std::filesystem::path>& inputs,
                        const std::vector<std::string>& headers);

}  // namespace elfc::preprocess
