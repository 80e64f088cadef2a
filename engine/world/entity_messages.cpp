#include "engine/world/entity_messages.h"

#include "engine/schema/describe.h"
#include "engine/world/spawn.h"
#include "engine/world/world.h"

namespace diorama {
namespace {

constexpr const char* kCreatedTopic = "entity.created";
constexpr std::size_t kMostMessagesInAFrame = 200'000;

class EntityMessages final : public System {
public:
    explicit EntityMessages(World& world)
        : world_(world), mailbox_(world.post().subscribeToFamily("entity.", kMostMessagesInAFrame)) {}

    void run() {
        // What is published meanwhile waits for the next frame.
        for (std::size_t left = mailbox_->size(); left > 0; --left) {
            const std::shared_ptr<const Message> message = mailbox_->take();
            const std::string& topic = *message->part<std::string>(0);

            const auto acting = world_.actAs(message->doer());
            if (const Result<void> done = carryOut(topic, *message); !done) {
                world_.report(message->refusal(done.error()));
            }
        }
    }

private:
    Result<void> carryOut(const std::string& topic, const Message& message) {
        const auto* entity = message.part<Entity>(1);

        if (topic == "entity.create") {
            const auto* data = message.part<Value>(1);
            if (data == nullptr) {
                return failure("expected the entity's data");
            }
            return createEntity(world_, *data).map([&](Entity created) {
                Message answer{{std::string(kCreatedTopic), created}};
                if (message.parts.size() > 2) {
                    answer.parts.push_back(message.parts[2]);
                }
                world_.post().publish(std::move(answer));
            });
        }
        if (topic == "entity.destroy") {
            if (entity == nullptr) {
                return failure("expected an entity");
            }
            world_.destroy(*entity);
        } else if (topic == "entity.set_active") {
            if (entity == nullptr || message.part<bool>(2) == nullptr) {
                return failure("expected an entity, and true or false");
            }
            world_.setActive(*entity, *message.part<bool>(2));
        } else if (topic == "entity.set_enabled") {
            if (entity == nullptr || message.part<std::string>(2) == nullptr ||
                message.part<bool>(3) == nullptr) {
                return failure("expected an entity, a component's name, and true or false");
            }
            return setEnabled(*entity, *message.part<std::string>(2), *message.part<bool>(3));
        } else if (topic != kCreatedTopic) {
            // Games may have messages of their own in this family, so only a slip is refused.
            for (const char* known :
                 {"entity.create", "entity.destroy", "entity.set_active", "entity.set_enabled"}) {
                if (isSlipOf(topic, known)) {
                    return failure("did you mean '{}'?", known);
                }
            }
        }
        return {};
    }

    Result<void> setEnabled(Entity entity, const std::string& component, bool enabled) {
        const ComponentType* type = world_.schema().authored(component);
        if (type == nullptr) {
            return failure("unknown component '{}'{}", component,
                           thenSuggest(world_.schema().components.suggestionFor(component)));
        }
        if (!type->switchable) {
            return failure("'{}' cannot be disabled", component);
        }

        world_.setEnabled(entity, type->id, enabled);
        return {};
    }

    World& world_;
    std::shared_ptr<Mailbox> mailbox_;
};

} // namespace

void addEntityMessages(Schema& schema) {
    describeSystem<EntityMessages>(schema, kEntityMessagesSystem,
                                   "Creates, destroys and switches entities when a message asks.")
        .step(&EntityMessages::run, {.stage = "messages"});
}

} // namespace diorama
