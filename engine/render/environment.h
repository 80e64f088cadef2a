#pragma once

#include "engine/render/components.h"
#include "engine/world/live_copies.h"

namespace diorama {

class Environments final : public System {
public:
    explicit Environments(World& world) : world_(world), live_(world) {}

    /// That of the live environment with the lowest id, or else the default one.
    const Atmosphere& current() const;

    void advise(Diagnostics& out) const override;

private:
    Entity chosen() const;

    const World& world_;
    LiveCopies<Environment, Atmosphere> live_;
};

const Atmosphere& atmosphereIn(const World& world);

void addEnvironmentPolicy(Schema& schema);

} // namespace diorama
