#include "editor/shell/editor_program.h"
#include "engine/builtin_schema.h"

int main(int argc, char** argv) {
    return diorama::runEditor(diorama::builtinSchema(), argc, argv);
}
