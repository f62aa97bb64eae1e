#[test]
fn make_after_cmake_is_no_vote_for_a_makefile_beside_it() {
    let fixture = "
-- CMakeLists.txt --
cmake_dependent_option(WITH_TESTS \"Tests\" OFF \"BUILD_TESTING\" OFF)
enable_testing()
if(WITH_TESTS)
  add_subdirectory(test)
endif()
-- Makefile --
test:
\tcc -o suite a.c && ./suite
-- a.c --
-- .travis.yml --
script: [cd build, cmake .., make, make test]
";
    assert!(lines(fixture, Role::Test)[0].starts_with("cmake -S . -B build -DWITH_TESTS=ON && "));
}
