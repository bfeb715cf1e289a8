"""The Conan 2 recipe: `conan create . -s compiler.cppstd=20`."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy


class Pqc(ConanFile):
    name = "pqc"
    description = "The HQC key exchange and the SNOVA and PERK signatures, in C++20 headers"
    license = "MIT"
    topics = ("cryptography", "post-quantum", "header-only")
    package_type = "header-library"
    settings = "compiler"
    exports_sources = ("include/*", "LICENSE")
    no_copy_source = True

    def set_version(self) -> None:
        project = Path(self.recipe_folder, "CMakeLists.txt").read_text()
        self.version = re.findall(r"project\(pqc VERSION (\S+)", project)[0]

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def package_id(self) -> None:
        self.info.clear()

    def package(self) -> None:
        copy(self, "include/*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, str(Path(self.package_folder, "licenses")))

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
