// The contents of a script's buffers while it runs.
#pragma once

#include <vector>

#include "conform/raster/merger.h"
#include "conform/script/script.h"

namespace wavediff::conform {

using Memory = std::vector<Buffer>;

inline raster::Surface SurfaceOf(Memory& memory, const Attachment& attachment) {
  Buffer& buffer = memory[attachment.buffer];
  const Image& image = *buffer.image;
  return {image.format, image.LevelWidth(attachment.level), image.LevelHeight(attachment.level),
          &buffer.bytes[image.Offset(attachment.level, attachment.face)]};
}

}  // namespace wavediff::conform
