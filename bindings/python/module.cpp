// pqc._core: the keys' bytes and the calls into the library. The package's Python files are the interface.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <sodium/core.h>

#include <exception>
#include <stdexcept>
#include <string_view>

#include "buffers.hpp"
#include "catalogue.hpp"
#include "key_files.hpp"
#include "keys.hpp"
#include "pieces.hpp"

namespace pqc::python {
namespace {

using namespace nb::literals;

// In the order of the fields of pqc.Algorithm.
nb::list describe_algorithms() {
    nb::list all;
    for (const AnyAlgorithm* a : built::algorithms()) {
        all.append(nb::make_tuple(a->name(), describe(a->standing()), a->is_kem(), a->is_hybrid(), a->seed_bytes(),
                                  a->public_key_bytes(), a->secret_key_bytes(), a->ciphertext_bytes(),
                                  a->shared_secret_bytes(), a->signature_bytes()));
    }
    return all;
}

void bind_keys(nb::module_& module) {
    nb::class_<PublicKey>(module, "PublicKey")
        .def_static("from_bytes", &PublicKey::from_bytes, "name"_a, "data"_a.none())
        .def("name", [](const PublicKey& key) { return key.algorithm->name(); })
        .def("to_bytes", [](const PublicKey& key) { return to_python(key.bytes); })
        .def("encapsulate", &PublicKey::encapsulate)
        .def("verify", &PublicKey::verify, "signature"_a.none(), "data"_a, "context"_a.none());
    nb::class_<SecretKey>(module, "SecretKey")
        .def_static("generate", &SecretKey::generate)
        .def_static("from_seed", &SecretKey::from_seed, "name"_a, "seed"_a.none())
        .def_static("from_bytes", &SecretKey::from_bytes, "name"_a, "data"_a.none())
        .def("public_key", [](const SecretKey& key) { return key.public_key; })
        .def("to_bytes", [](const SecretKey& key) { return to_python(key.bytes); })
        .def("equals", &SecretKey::equals)
        .def("decapsulate", &SecretKey::decapsulate, "ciphertext"_a.none())
        .def("sign", &SecretKey::sign, "data"_a, "context"_a.none());
}

void bind_pieces(nb::module_& module) {
    nb::class_<Signer>(module, "Signer")
        .def(nb::init<const SecretKey&, nb::handle>(), "key"_a, "context"_a.none())
        .def("update", &Signer::update, "piece"_a.none())
        .def("finish", &Signer::finish);
    nb::class_<Verifier>(module, "Verifier")
        .def(nb::init<const PublicKey&, nb::handle, nb::handle>(), "key"_a, "signature"_a.none(), "context"_a.none())
        .def("update", &Verifier::update, "piece"_a.none())
        .def("finish", &Verifier::finish);
}

void bind_key_files(nb::module_& module) {
    module.attr("TEXT_LIMIT") = formats::small_file_limit;
    nb::class_<KeyFile>(module, "KeyFile")
        .def(nb::init<nb::handle, bool, std::string_view>(), "text"_a.none(), "secret"_a, "name"_a)
        .def("algorithm", &KeyFile::algorithm)
        .def("is_protected", &KeyFile::is_protected)
        .def("public_key", &KeyFile::public_key)
        .def("secret_key", &KeyFile::secret_key, "passphrase"_a.none());
    module.def("public_text", &public_text);
    module.def("secret_text", &secret_text, "key"_a, "passphrase"_a.none());
    module.def("fingerprint", &fingerprint);
}

void translate_failure(const std::exception_ptr& thrown, void* /*unused*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const formats::Failure& failure) {
        PyErr_SetString(PyExc_ValueError, failure.what());
    }
}

}  // namespace
}  // namespace pqc::python

NB_MODULE(_core, module) {
    using namespace pqc::python;
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
    nb::set_leak_warnings(false);  // a daemon thread may hold a key for ever
    nb::register_exception_translator(&translate_failure);
    module.attr("VERSION") = PQC_VERSION_TEXT;
    module.def("algorithms", &describe_algorithms);
    module.def("is_buffer", [](nb::handle object) { return PyObject_CheckBuffer(object.ptr()) != 0; }, "data"_a.none());
    bind_keys(module);
    bind_pieces(module);
    bind_key_files(module);
}
