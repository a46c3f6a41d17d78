// What keeps a small file from making its reader run long or grow large.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace elfc {

constexpr size_t maxFileMegabytes = 16;  // of a source file

// It ends the reading at once. The reader catches it, and adds the place.
class LimitError : public std::runtime_error {
public:
    LimitError(std::string_view what, size_t limit)
        : std::runtime_error(std::string(what) + " than the limit of " + std::to_string(limit)) {}
};

class Budget {
public:
    // `excess` starts the message, as in "more lines".
    Budget(size_t limit, std::string_view excess) : limit_(limit), excess_(excess) {}

    void spend(size_t amount) {
        spent_ += amount;
        if (spent_ > limit_) throw LimitError(excess_, limit_);
    }
    void refill() { spent_ = 0; }

private:
    size_t limit_;
    std::string_view excess_;
    size_t spent_ = 0;
};

}  // namespace elfc
