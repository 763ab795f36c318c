#include "backend/aco/kernel.h"

#include <dlfcn.h>
#include <libdrm/amdgpu_drm.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <stdexcept>

namespace wavediff::backend::aco {
namespace {

// The only way from a C function to the object.
Kernel* the_kernel = nullptr;

// The shim's ioctl where that is loaded, or else the C library's.
int NextIoctl(int file, unsigned long request, void* argument) {
  static const auto next =
      reinterpret_cast<int (*)(int, unsigned long, ...)>(dlsym(RTLD_NEXT, "ioctl"));
  return next(file, request, argument);
}

// The shim makes its own file look like one, so this asks the real kernel.
bool IsRealGpu(int file) {
  constexpr unsigned kDrmMajor = 226;
  struct stat status{};
  return syscall(SYS_fstat, file, &status) == 0 && S_ISCHR(status.st_mode) &&
         major(status.st_rdev) == kDrmMajor;
}

// The size of an argument, which is part of the request, grows from one kernel to the next.
bool Is(unsigned long request, unsigned long known) { return _IOC_NR(request) == _IOC_NR(known); }

template <typename T>
T* PointerIn(uint64_t field) {
  return reinterpret_cast<T*>(field);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

Kernel::Kernel(const Board& board) : board_(board) { the_kernel = this; }

std::optional<uint32_t> Kernel::HandleAt(uint64_t address) const {
  const auto entry = handles_.lower_bound(address & kAddressMask);
  if (entry == handles_.end() ||
      (address & kAddressMask) - entry->first >= buffers_.at(entry->second).bytes)
    return std::nullopt;
  return entry->second;
}

std::span<uint32_t> Kernel::MemoryAt(uint64_t address) {
  const std::optional<uint32_t> handle = HandleAt(address);
  if (!handle) return {};
  Buffer& buffer = buffers_.at(*handle);
  if (buffer.is_hollow) return {};
  if (buffer.words.empty()) {
    drm_amdgpu_gem_mmap place = {.in = {.handle = *handle}};
    NextIoctl(file_, DRM_IOCTL_AMDGPU_GEM_MMAP, &place);
    void* words = mmap(nullptr, buffer.bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_,
                       static_cast<off_t>(place.out.addr_ptr));
    if (words == MAP_FAILED) throw std::runtime_error("a buffer of the driver cannot be read");
    buffer.words = {static_cast<uint32_t*>(words), buffer.bytes / 4};
  }
  return buffer.words.subspan(((address & kAddressMask) - buffer.address) / 4);
}

void Kernel::NoteSubmission(const void* argument) {
  const drm_amdgpu_cs_in& submission = static_cast<const drm_amdgpu_cs*>(argument)->in;
  submitted_.clear();
  for (const uint64_t each :
       std::span(PointerIn<uint64_t>(submission.chunks), submission.num_chunks)) {
    const drm_amdgpu_cs_chunk& chunk = *PointerIn<drm_amdgpu_cs_chunk>(each);
    if (chunk.chunk_id != AMDGPU_CHUNK_ID_IB) continue;
    const auto& commands = *PointerIn<drm_amdgpu_cs_chunk_ib>(chunk.chunk_data);
    const std::span<const uint32_t> words = MemoryAt(commands.va_start);
    // A copy, since the driver may free the buffer at once.
    submitted_.emplace_back(words.begin(),
                            words.begin() + std::min<size_t>(words.size(), commands.ib_bytes / 4));
  }
}

void Kernel::PatchAnswer(const void* argument) const {
  const auto& question = *static_cast<const drm_amdgpu_info*>(argument);
  if (question.query == AMDGPU_INFO_DEV_INFO && board_.family != 0) {
    auto& device = *PointerIn<drm_amdgpu_info_device>(question.return_pointer);
    device.family = board_.family;
    device.external_rev = board_.revision;
  }
  if (question.query == AMDGPU_INFO_HW_IP_INFO && board_.graphics_version != 0 &&
      question.query_hw_ip.type <= AMDGPU_HW_IP_COMPUTE) {
    auto& block = *PointerIn<drm_amdgpu_info_hw_ip>(question.return_pointer);
    block.hw_ip_version_major = board_.graphics_version >> 16;
    block.hw_ip_version_minor = board_.graphics_version >> 8 & 0xff;
    // The last field has had two names.
    (&block.available_rings)[1] = board_.graphics_version;
  }
}

void Kernel::Forget(uint32_t handle) {
  const auto buffer = buffers_.extract(handle);
  if (buffer.empty()) return;
  const auto& [bytes, is_hollow, address, words] = buffer.mapped();
  if (!words.empty()) munmap(words.data(), bytes);
  if (const auto entry = handles_.find(address); entry != handles_.end() && entry->second == handle)
    handles_.erase(entry);
}

int Kernel::Ioctl(int file, unsigned long request, void* argument) {
  if (_IOC_TYPE(request) != DRM_IOCTL_BASE) return NextIoctl(file, request, argument);
  if (IsRealGpu(file)) {
    errno = ENODEV;
    return -1;
  }
  if (Is(request, DRM_IOCTL_AMDGPU_CS)) {
    NoteSubmission(argument);
    return 0;
  }
  if (Is(request, DRM_IOCTL_AMDGPU_GEM_CREATE)) {
    auto& creation = *static_cast<drm_amdgpu_gem_create*>(argument);
    const uint64_t bytes = creation.in.bo_size;
    // Scratch for every wave of a large chip would outgrow the shim's memory, and nobody reads it.
    constexpr uint64_t kMostUnreadBytes = 32 << 20;
    const bool is_hollow = bytes > kMostUnreadBytes &&
                           (creation.in.domain_flags & AMDGPU_GEM_CREATE_NO_CPU_ACCESS) != 0;
    if (is_hollow) creation.in.bo_size = kMostUnreadBytes;
    const int result = NextIoctl(file, request, argument);
    if (result == 0) buffers_[creation.out.handle] = {bytes, is_hollow};
    file_ = file;
    return result;
  }
  const int result = NextIoctl(file, request, argument);
  if (Is(request, DRM_IOCTL_AMDGPU_INFO) && result == 0) PatchAnswer(argument);
  if (Is(request, DRM_IOCTL_GEM_CLOSE)) Forget(static_cast<drm_gem_close*>(argument)->handle);
  if (Is(request, DRM_IOCTL_AMDGPU_GEM_VA)) {
    const auto& mapping = *static_cast<drm_amdgpu_gem_va*>(argument);
    if (mapping.operation == AMDGPU_VA_OP_MAP && buffers_.contains(mapping.handle)) {
      last_mapped_ = buffers_[mapping.handle].address = mapping.va_address & kAddressMask;
      handles_[last_mapped_] = mapping.handle;
    }
  }
  return result;
}

}  // namespace wavediff::backend::aco

// The program exports this, so the dynamic linker gives it to the driver ahead of the shim's.
// NOLINTNEXTLINE(bugprone-exception-escape): no exception may pass through the driver anyway.
extern "C" int ioctl(int file, unsigned long request, ...) noexcept {
  using namespace wavediff::backend::aco;
  va_list rest;
  va_start(rest, request);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  return the_kernel != nullptr ? the_kernel->Ioctl(file, request, argument)
                               : NextIoctl(file, request, argument);
}
