// A file's new content, on the disk beside it but not yet in its place.
#pragma once

#include <sys/types.h>

#include <string>

#include "basics.hpp"
#include "descriptor.hpp"
#include "formats/pieces.hpp"
#include "place.hpp"

namespace pqc::command {

inline constexpr mode_t secret_mode = 0600;

// Where the system allows, it starts without a name, and so vanishes with the process, however that ends.
class Draft {
public:
    Draft(Place place, bool secret);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    // Gives it the owner of the file in its place, if this user may.
    void keep_owner() const;
    void append(Bytes piece);
    void sync() const;
    void read_back(const Consumer& consume) const;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool has_name() const { return has_name_; }
    void take_name();
    void leave_behind() { has_name_ = false; }

    // After a failure, errno has the cause.
    [[nodiscard]] bool link_as(const char* path) const;
    // It must have its name.
    void move_to(const char* path);

private:
    void create();
    void read_from(const Descriptor& file, const Consumer& consume) const;

    Place place_;
    bool secret_;
    std::string name_;
    Descriptor file_;
    bool has_name_ = false;
    off_t size_ = 0;
    off_t sent_to_disk_ = 0;
};

bool is_taken(const std::string& path);

// A free name such as alice.key.pqc-old-1234. It is not hidden, so that what SIGKILL or a power cut leaves is seen.
std::string name_beside(const Place& place, const char* role);

// Complains if the file stays.
void discard(const std::string& path);

void sync_folder(const std::string& path);

}  // namespace pqc::command
