#include <cstdlib>
#include <iostream>
#include <iterator>
#include <string>

constexpr int LEGAL = 42, ILLEGAL = 43;
const std::string DIGITS = "0123456789", LOWER_CASE = "abcdefghijklmnopqrstuvwxyz";

// Reads standard input, and forgives no spacing.
class Strict {
    std::string text{std::istreambuf_iterator<char>(std::cin), {}};
    std::size_t at = 0, line = 1;

public:
    void require(bool holds, const char* expected) const {
        if (holds) return;
        std::cerr << "by line " << line << ": expected " << expected << '\n';
        std::exit(ILLEGAL);
    }

    // Passes over `wanted` if it comes next.
    bool takes(const std::string& wanted) {
        if (text.compare(at, wanted.size(), wanted) != 0) return false;
        at += wanted.size();
        line += wanted.back() == '\n';
        return true;
    }

    void end_line() { require(takes("\n"), "the end of the line"); }

    std::string word(const std::string& allowed, std::size_t least, std::size_t most, const char* what) {
        std::string found = text.substr(at, text.find_first_not_of(allowed, at) - at);
        require(least <= found.size() && found.size() <= most, what);
        at += found.size();
        return found;
    }

    std::string word_line(const std::string& allowed, std::size_t least, std::size_t most, const char* what) {
        std::string found = word(allowed, least, most, what);
        end_line();
        return found;
    }

    // A positive number with no leading zero, and the space or line end after it.
    int number(int least, int most, const char* what, const char* after = "\n") {
        std::string digits = word(DIGITS, 1, 9, what);
        int value = std::stoi(digits);
        require(digits[0] != '0' && least <= value && value <= most && takes(after), what);
        return value;
    }

    bool is_at_end() const { return at == text.size(); }

    // The exit status.
    int finish() const {
        require(is_at_end(), "the end of the input");
        return LEGAL;
    }
};
