#include "engine/world/mailbox.h"

#include "engine/schema/overloaded.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace diorama {
namespace {

/// The hash of a pattern, given that of all but its last part.
std::size_t hashWith(std::size_t earlier, const Datum& part) {
    const auto ofNumbers = [](auto... numbers) {
        std::size_t hash = 0;
        ((hash = hash * 31 + std::hash<double>()(numbers)), ...);
        return hash;
    };
    const std::size_t own = std::visit(
        Overloaded{[](const std::string& text) { return std::hash<std::string>()(text); },
                   [&](double number) { return ofNumbers(number); },
                   [&](const glm::vec3& vector) { return ofNumbers(vector.x, vector.y, vector.z); },
                   [&](const Color& color) { return ofNumbers(color.rgba.r, color.rgba.g, color.rgba.b); },
                   [](Entity entity) { return std::size_t{entity.index}; },
                   [](const auto&) { return std::size_t{0}; }},
        part);
    return earlier * 1'000'003 + own + 1;
}

std::size_t memoryOfParts(const std::vector<Datum>& parts) {
    std::size_t bytes = parts.size() * sizeof(Datum);
    for (const Datum& part : parts) {
        if (const auto* text = std::get_if<std::string>(&part)) {
            bytes += text->size();
        } else if (const auto* data = std::get_if<Value>(&part)) {
            bytes += memoryOf(*data);
        }
    }
    return bytes;
}

} // namespace

std::shared_ptr<const Message> Mailbox::take() {
    if (messages_.empty()) {
        return nullptr;
    }

    std::shared_ptr<const Message> oldest = std::move(messages_.front());
    messages_.pop_front();
    return oldest;
}

bool Mailbox::wants(const Message& message) const {
    if (!family_.empty()) {
        const auto* topic = message.part<std::string>(0);
        return topic != nullptr && topic->starts_with(family_);
    }
    return std::ranges::mismatch(pattern_, message.parts).in1 == pattern_.end();
}

std::shared_ptr<Mailbox> Post::subscribe(std::vector<Datum> pattern, std::size_t capacity) {
    // An empty std::deque has a block of this size already.
    constexpr std::size_t kBytesPerMailbox = sizeof(Mailbox) + 512;

    if (subscriptionsUntilSweep_-- == 0) {
        forgetEnded();
    }

    auto mailbox = std::make_shared<Mailbox>(std::move(pattern), capacity);
    const std::vector<Datum>& parts = mailbox->pattern_;
    mailbox->charge_ = memory_.charge(kBytesPerMailbox + memoryOfParts(parts));
    byPattern_[std::accumulate(parts.begin(), parts.end(), std::size_t{0}, hashWith)].push_back(mailbox);
    return mailbox;
}

std::shared_ptr<Mailbox> Post::subscribeToFamily(std::string prefix, std::size_t capacity) {
    auto mailbox = std::make_shared<Mailbox>(std::vector<Datum>(), capacity);
    mailbox->family_ = std::move(prefix);
    families_.push_back(mailbox);
    return mailbox;
}

Doer Message::doer() const {
    const auto* topic = part<std::string>(0);
    return {Doer::Kind::Message, topic != nullptr ? std::string_view(*topic) : "",
            place ? std::string_view(place->file) : "", place ? place->line : 0, sender};
}

void Post::publish(Message message) {
    if (listener_) {
        listener_(message);
    }

    std::vector<std::shared_ptr<Mailbox>> receivers;
    gather(families_, message, receivers);

    std::size_t hash = 0;
    for (std::size_t length = 0; length <= message.parts.size(); ++length) {
        hash = length > 0 ? hashWith(hash, message.parts[length - 1]) : 0;
        if (const auto found = byPattern_.find(hash); found != byPattern_.end()) {
            gather(found->second, message, receivers);
        }
    }

    message.charge = memory_.charge(sizeof(Message) + memoryOfParts(message.parts) +
                                    receivers.size() * sizeof(std::shared_ptr<Message>));
    const auto shared = std::make_shared<const Message>(std::move(message));
    for (const std::shared_ptr<Mailbox>& mailbox : receivers) {
        deliver(shared, *mailbox);
    }
}

void Post::gather(Subscribers& subscribers, const Message& message,
                  std::vector<std::shared_ptr<Mailbox>>& out) {
    std::erase_if(subscribers, [](const auto& each) { return each.expired(); });
    for (const std::weak_ptr<Mailbox>& subscriber : subscribers) {
        if (std::shared_ptr<Mailbox> mailbox = subscriber.lock(); mailbox->wants(message)) {
            out.push_back(std::move(mailbox));
        }
    }
}

void Post::forgetEnded() {
    subscriptionsUntilSweep_ = 0;
    for (auto& [hash, subscribers] : byPattern_) {
        std::erase_if(subscribers, [](const auto& each) { return each.expired(); });
        subscriptionsUntilSweep_ += subscribers.size();
    }
    std::erase_if(byPattern_, [](const auto& entry) { return entry.second.empty(); });
}

void Post::deliver(const std::shared_ptr<const Message>& message, Mailbox& mailbox) {
    mailbox.messages_.push_back(message);
    if (mailbox.size() <= mailbox.capacity_) {
        return;
    }

    mailbox.messages_.pop_front();
    if (!std::exchange(mailbox.hasOverflowed_, true)) {
        const auto* topic = message->part<std::string>(0);
        warn_(fmt::format("a mailbox that gets '{}' is full at {} messages, and drops the oldest",
                          topic != nullptr ? *topic : "?", mailbox.capacity_));
    }
}

Diagnostic Message::refusal(std::string_view reason) const {
    Diagnostic fault = place ? *place : Diagnostic();
    fault.message = fmt::format("the message '{}': {}", *part<std::string>(0), reason);
    return fault;
}

} // namespace diorama
