// Compresses the copy of the initialised data, which start-up unpacks.
//
// Each step is a byte N and what follows it. 0 ends the data. 1 to 127 come before that many plain bytes. 128 + N
// copies N bytes from earlier output, and the next byte is the low half of their distance, which is from -256 to -1.
#pragma once

#include "object/image.h"

namespace elfc::link {

void packData(object::Image& image);  // the copy must be the last thing in the image

}  // namespace elfc::link
