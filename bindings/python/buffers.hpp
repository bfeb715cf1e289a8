// Python's buffers as spans, and the library's failures as Python's exceptions.
#pragma once

#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <stdexcept>
#include <string>

#include <pqc/core/status.hpp>

#include "formats/buffer.hpp"

namespace pqc::python {

namespace nb = nanobind;
using formats::Buffer;
using formats::Bytes;

// The bytes of any buffer, in the order of `bytes(buffer)`. They stay in place while this lives, also without the GIL.
class View {
public:
    explicit View(nb::handle object) {
        if (PyObject_GetBuffer(object.ptr(), &held_.view, PyBUF_FULL_RO) != 0) throw nb::python_error();
        const Py_buffer& view = held_.view;
        bytes_ = {static_cast<const std::uint8_t*>(view.buf), static_cast<std::size_t>(view.len)};
        if (PyBuffer_IsContiguous(&view, 'C') != 0) return;
        gathered_.resize(bytes_.size());
        if (PyBuffer_ToContiguous(gathered_.data(), &held_.view, view.len, 'C') != 0) throw nb::python_error();
        bytes_ = gathered_;
    }

    [[nodiscard]] Bytes bytes() const { return bytes_; }

private:
    struct Held {
        Held() = default;
        Held(const Held&) = delete;
        Held& operator=(const Held&) = delete;
        ~Held() { PyBuffer_Release(&view); }

        Py_buffer view{};
    } held_;
    Buffer gathered_;
    Bytes bytes_;
};

// A new `bytes` that an operation fills in place, so that a secret leaves no other copy.
struct Output {
    explicit Output(std::size_t size)
        : object(nb::steal<nb::bytes>(PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(size)))) {
        if (!object.is_valid()) throw nb::python_error();
        room = {reinterpret_cast<std::uint8_t*>(PyBytes_AsString(object.ptr())), size};
    }

    nb::bytes object;
    std::span<std::uint8_t> room;
};

inline nb::bytes to_python(Bytes bytes) { return nb::bytes(bytes.data(), bytes.size()); }

inline void require(Status status) {
    if (status) return;
    const std::string message(status.message());
    if (status == Error::OutOfMemory) throw std::bad_alloc();
    if (status == Error::WrongKind) throw nb::type_error(message.c_str());
    if (status == Error::RngFailure || status == Error::CurveFailure) throw std::runtime_error(message);
    throw std::invalid_argument(message);
}

template <class Operation>
auto without_gil(const Operation& operation) {
    const nb::gil_scoped_release released;
    return operation();
}

}  // namespace pqc::python
