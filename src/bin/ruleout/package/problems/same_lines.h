// Each line must have the tokens of the answer's.
inline void compare_lines(Checker& checker) {
    for (std::string wanted; !(wanted = next_line(checker.answer)).empty();)
        if (std::string line = next_line(std::cin); tokens_of(line) != tokens_of(wanted)) checker.reject(line, '`' + wanted + '`');
    checker.finish();
}
