#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

constexpr int ACCEPTED = 42, REJECTED = 43, JUDGES_FAULT = 1;

inline std::string trimmed(const std::string& text) {
    std::size_t start = text.find_first_not_of(" \t");
    return start == std::string::npos ? "" : text.substr(start, text.find_last_not_of(" \t") + 1 - start);
}

inline std::vector<std::string> tokens_of(const std::string& line) {
    std::istringstream stream(line);
    return {std::istream_iterator<std::string>(stream), {}};
}

// The next line that is not blank, without the blanks around it. It is empty at the end.
inline std::string next_line(std::istream& stream) {
    std::string line;
    for (char next; stream.get(next);) {
        if (next != '\n' && next != '\r')
            line += next;
        else if (!trimmed(line).empty())
            break;
    }
    return trimmed(line);
}

// The arguments are INPUT ANSWER FEEDBACK_DIR, and the submission's output is on standard input.
struct Checker {
    std::ifstream input, answer;
    std::ofstream feedback;

    Checker(int count, char** arguments) {
        if (count < 4) end(JUDGES_FAULT, "expected the arguments INPUT ANSWER FEEDBACK_DIR");
        input.open(arguments[1]);
        answer.open(arguments[2]);
        feedback.open(std::string(arguments[3]) + "/judgemessage.txt");
        if (!input || !answer || !feedback) end(JUDGES_FAULT, "the input, the answer or the feedback cannot be opened");
    }

    [[noreturn]] void end(int status, const std::string& message) {
        (status == JUDGES_FAULT ? std::cerr : feedback) << message << std::endl;
        std::exit(status);
    }

    [[noreturn]] void reject(const std::string& found, const std::string& expected) {
        end(REJECTED, "found " + (found.empty() ? "the end of the output" : '`' + found.substr(0, 200) + '`') + ", expected " + expected);
    }

    [[noreturn]] void finish() {
        if (std::string extra = next_line(std::cin); !extra.empty()) reject(extra, "the end of the output");
        end(ACCEPTED, "accepted");
    }
};
