#include "engine/world/mailbox.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>
#include <utility>

namespace diorama {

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
    if (std::has_single_bit(mailboxes_.size())) {
        std::erase_if(mailboxes_, [](const auto& each) { return each.expired(); });
    }

    auto mailbox = std::make_shared<Mailbox>(std::move(pattern), capacity);
    mailboxes_.push_back(mailbox);
    return mailbox;
}

std::shared_ptr<Mailbox> Post::subscribeToFamily(std::string prefix, std::size_t capacity) {
    std::shared_ptr<Mailbox> mailbox = subscribe({}, capacity);
    mailbox->family_ = std::move(prefix);
    return mailbox;
}

void Post::publish(Message message) {
    const auto shared = std::make_shared<const Message>(std::move(message));

    for (const std::weak_ptr<Mailbox>& subscriber : mailboxes_) {
        const std::shared_ptr<Mailbox> mailbox = subscriber.lock();
        if (mailbox && mailbox->wants(*shared)) {
            deliver(shared, *mailbox);
        }
    }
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
