#include "beacon.h"
#include "editor/shell/editor_program.h"

int main(int argc, char** argv) {
    return diorama::runEditor(lighthouse::schemaWithBeacons(), argc, argv);
}
