#include "output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <pqc/core/typed_bytes.hpp>

#include "basics.hpp"
#include "descriptor.hpp"
#include "draft.hpp"
#include "file_change.hpp"
#include "input.hpp"
#include "locks.hpp"
#include "place.hpp"
#include "process.hpp"
#include "write_behind.hpp"

namespace pqc::command {
namespace {

// Whether bytes are simply sent to it. A file that the caller opened counts, unless writing would cover its content.
bool is_stream(const Place& place) {
    if (!place.is(S_IFREG)) return place.facts.has_value();
    if (!place.descriptor) return false;
    return place.path == standard_stream || (fcntl(*place.descriptor, F_GETFL) & O_APPEND) != 0 ||
           lseek(*place.descriptor, 0, SEEK_CUR) >= place.facts->st_size;
}

Place writable_place(const std::string& path, bool may_replace) {
    Place place = locate_output(path);
    if (place.is(S_IFDIR)) throw cannot_write(place, EISDIR);
    if (place.is_open_only_for(O_RDONLY)) throw cannot_write(place, EBADF);
    const bool is_link = place.target != place.path;
    const bool occupied = is_stream(place) ? place.is(S_IFBLK) && !place.descriptor : place.facts || is_link;
    if (occupied && !may_replace) throw already_exists(place);
    if (!is_stream(place) && !needs_overwriting(place) && access(place.folder().c_str(), W_OK) != 0) {
        throw cannot_write(place, errno);
    }
    return place;
}

void send(const Place& place, bool secret, const Producer& produce) {
    Descriptor file(place.descriptor ? dup(*place.descriptor) : open(place.path.c_str(), O_WRONLY | O_NOCTTY));
    if (!file.is_open()) throw cannot_write(place, errno);
    if (secret && place.is(S_IFREG)) fchmod(file.number(), secret_mode);  // it may be another user's
    produce([&](Bytes piece) {
        if (write_all(file.number(), piece) != piece.size()) throw cannot_write(place, errno);
    });
    if (close(file.release()) != 0) throw cannot_write(place, errno);
}

// A line for standard output, without which the files do not stay.
class Report {
public:
    Report(const std::string& text, std::span<const Place> places) {
        if (text.empty()) return;
        screen_ = writable_place(std::string(standard_stream), false);
        for (const Place& place : places) {
            if (!same_place(place, screen_) || place.is(S_IFCHR)) continue;
            if (is_stream(place)) return;  // the line would be mixed into a key
            throw Failure("cannot write ", place.name, ": it is the same file as standard output");
        }
        line_ = printable(text) + '\n';
    }

    // Call it while a signal can still end the wait.
    void wait_for_room() const {
        pollfd room = {STDOUT_FILENO, POLLOUT, 0};
        if (!line_.empty()) poll(&room, 1, -1);
    }

    void print() const {
        if (write_all(STDOUT_FILENO, bytes_of(line_)) != line_.size()) throw cannot_write(screen_, errno);
    }

private:
    Place screen_;
    std::string line_;
};

struct Plan {
    const Destination* destination;
    std::function<std::unique_ptr<FileChange>(const Place&)> begin;
};

void change_together(std::span<const Plan> plans, std::span<const Place> places, const Report& report) {
    report.wait_for_room();
    const auto locks = lock(places);
    HeldSignals signals;
    std::deque<std::unique_ptr<FileChange>> changes;
    for (const auto& [output, begin] : plans) {
        // Another run may have written it before this one got the lock.
        const Place place = writable_place(output->path, output->may_replace);
        if (is_stream(place)) throw Failure(place.name, " changed while it was being written");
        auto change = begin(place);
        // In case of SIGKILL, a secret is the first file to appear, though the last to be replaced.
        changes.insert(output->secret && !place.facts ? changes.begin() : changes.end(), std::move(change));
    }
    for (const auto step : {&FileChange::prepare, &FileChange::apply, &FileChange::complete}) {
        signals.require_none_fatal();
        for (const auto& change : changes) (*change.*step)();
    }
    signals.require_none_fatal();
    report.print();
    signals.hold_until_exit();
    for (const auto& change : changes) change->keep();
}

// The draft of a file that is to be written over is only copied from, so it is private and may lie anywhere.
std::unique_ptr<Draft> start_long_draft(Place place, bool secret) {
    const bool is_copied = needs_overwriting(place);
    if (is_copied && (place.descriptor || access(place.folder().c_str(), W_OK) != 0)) {
        place.target = std::filesystem::temp_directory_path() / place.target.filename();
    }
    const HeldSignals signals;
    auto draft = std::make_unique<Draft>(place, secret || is_copied);
    if (draft->has_name()) remove_on_signal(draft->name());
    return draft;
}

}  // namespace

void require_writable(const Destination& destination) { writable_place(destination.path, destination.may_replace); }

void write_files(std::span<const Output> outputs, const std::string& message) {
    std::vector<Place> places;
    for (const Output& output : outputs) places.push_back(writable_place(output.path, output.may_replace));
    const Report report(message, places);

    // Streams come first: they may fail or wait for a reader, and no file has changed yet.
    std::vector<Plan> plans;
    std::vector<Place> file_places;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Output& output = outputs[i];
        if (is_stream(places[i])) {
            send(places[i], output.secret, [&](const Consumer& write) { write(output.content); });
        } else {
            plans.push_back(
                {&output, [&output](const Place& now) { return begin_change(now, output.content, output.secret); }});
            file_places.push_back(places[i]);
        }
    }
    change_together(plans, file_places, report);
}

void write_in_pieces(const Destination& destination, const Producer& produce) {
    const Place place = writable_place(destination.path, destination.may_replace);
    if (is_stream(place)) {
        const Producer overlapped = [&](const Consumer& write) { write_behind(produce, write); };
        send(place, destination.secret, place.is(S_IFCHR) ? produce : overlapped);  // /dev/null takes no time
        return;
    }
    auto draft = start_long_draft(place, destination.secret);
    write_behind(produce, [&](Bytes piece) { draft->append(piece); });
    draft->sync();
    const Plan plan{&destination,
                    [&](const Place& now) { return begin_change(now, std::move(draft), destination.secret); }};
    change_together({&plan, 1}, {&place, 1}, Report({}, {}));
}

void rewrite_file(const Output& output, Bytes old, const std::string& message) {
    const Place place = writable_place(output.path, output.may_replace);
    const auto begin = [&](const Place& now) {
        if (!same_secret(read_past(now.path, old.size()), old)) {
            throw Failure(now.name, " was changed by another program meanwhile, and stays as that left it");
        }
        auto draft = std::make_unique<Draft>(now, output.secret);
        draft->keep_owner();
        draft->append(output.content);
        draft->sync();
        if (needs_overwriting(now)) {
            draft->take_name();
            sync_folder(now.folder());
        }
        return begin_change(now, std::move(draft), output.secret);
    };
    const Plan plan{&output, begin};
    change_together({&plan, 1}, {&place, 1}, Report(message, {&place, 1}));
}

}  // namespace pqc::command
