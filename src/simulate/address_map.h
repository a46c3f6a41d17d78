// A table with an entry for each address of a program, those of its banks included.
#pragma once

#include <cstddef>
#include <vector>

#include "object/image.h"

namespace elfc::simulate {

using object::LongAddress;

template <typename Entry>
class AddressMap {
public:
    explicit AddressMap(const object::Image& image) : unbanked_(object::addressSpaceSize) {
        for (const object::Image& bank : image.banks) {
            if (bank.units.empty()) continue;
            const object::Image::Unit &first = bank.units.front(), &last = bank.units.back();
            banks_.resize(bank.segment + 1);
            banks_.back() = {bank.longAddress(first.address),
                             std::vector<Entry>(last.address + last.size - first.address)};
        }
    }

    // An address that no bank has gives a blank entry.
    const Entry& operator[](LongAddress address) const {
        if (address < object::addressSpaceSize) return unbanked_[address];
        const auto segment = static_cast<size_t>(object::segmentOf(address));
        if (segment >= banks_.size()) return blank_;
        const Bank& bank = banks_[segment];
        return address - bank.begin < bank.entries.size() ? bank.entries[address - bank.begin] : blank_;
    }

    // A banked address must be in one of the image's units.
    Entry& at(LongAddress address) {
        if (address < object::addressSpaceSize) return unbanked_[address];
        Bank& bank = banks_.at(object::segmentOf(address));
        return bank.entries.at(address - bank.begin);
    }

private:
    struct Bank {
        LongAddress begin = 0;
        std::vector<Entry> entries;
    };

    std::vector<Entry> unbanked_;
    std::vector<Bank> banks_;  // by segment
    Entry blank_ = {};
};

}  // namespace elfc::simulate
