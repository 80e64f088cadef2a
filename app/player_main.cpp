#include "app/run/player_program.h"
#include "engine/builtin_schema.h"

int main(int argc, char** argv) {
    return diorama::runPlayer(diorama::builtinSchema(), argc, argv);
}
