#include "beacon.h"
#include "beacon_tools.h"
#include "editor/shell/editor_program.h"

int main(int argc, char** argv) {
    return diorama::runEditor(lighthouse::schemaWithBeacons(), lighthouse::beaconTools(), argc, argv);
}
