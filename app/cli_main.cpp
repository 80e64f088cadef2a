#include "app/cli/command_line.h"
#include "engine/builtin_schema.h"

int main(int argc, char** argv) {
    return diorama::runCommandLine(diorama::builtinSchema(), argc, argv);
}
