// There is only one right output.
#include "../../checker.h"
#include "../../same_lines.h"

int main(int count, char** arguments) {
    Checker checker(count, arguments);
    compare_lines(checker);
}
