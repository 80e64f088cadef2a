#pragma once

#include "engine/schema/datum.h"
#include "engine/schema/diagnostic.h"
#include "engine/world/memory_budget.h"

#include "engine/world/doer.h"
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace diorama {

struct Message {
    std::vector<Datum> parts;
    /// What its publisher needs to hand it back in its own form, such as a Lua table.
    std::shared_ptr<void> original;
    /// Where it was published, for a message that the engine may have to refuse.
    std::unique_ptr<Diagnostic> place;

    /// The entity whose script has published it, if one has.
    Entity sender;

    /// The Post sets it.
    MemoryBudget::Charge charge;

    /// What a system acts as while it carries the message out.
    Doer doer() const;

    /// What a system reports when it cannot carry the message out.
    Diagnostic refusal(std::string_view reason) const;

    /// Null if that part is missing or of another type.
    template <class T>
    const T* part(std::size_t index) const {
        return index < parts.size() ? std::get_if<T>(&parts[index]) : nullptr;
    }
};

/// The messages that begin with a pattern, waiting to be taken. Its subscription ends with it.
class Mailbox {
public:
    static constexpr std::size_t kDefaultCapacity = 10'000;

    Mailbox(std::vector<Datum> pattern, std::size_t capacity)
        : pattern_(std::move(pattern)), capacity_(capacity) {}

    /// The oldest message, or null.
    std::shared_ptr<const Message> take();
    std::size_t size() const { return messages_.size(); }

private:
    friend class Post;

    bool wants(const Message& message) const;

    std::vector<Datum> pattern_;
    std::string family_;
    std::size_t capacity_;
    std::deque<std::shared_ptr<const Message>> messages_;
    bool hasOverflowed_ = false;
    MemoryBudget::Charge charge_;
};

/// Carries a World's messages.
class Post {
public:
    /// `warn` hears once of each mailbox that overflows.
    explicit Post(std::function<void(std::string)> warn) : warn_(std::move(warn)) {}

    /// A full mailbox drops its oldest message.
    std::shared_ptr<Mailbox> subscribe(std::vector<Datum> pattern,
                                       std::size_t capacity = Mailbox::kDefaultCapacity);
    /// For the messages whose first part is text that begins with `prefix`, in the order of their publishing.
    std::shared_ptr<Mailbox> subscribeToFamily(std::string prefix, std::size_t capacity);
    void publish(Message message);

    /// Hears of every message, in place of whoever did before.
    void overhear(std::function<void(const Message&)> listener) { listener_ = std::move(listener); }

    /// Names the limit once mailboxes and the messages in them have passed it. Scripts must ask first.
    Result<void> checkRoom() const { return memory_.checkRoomFor(0); }

private:
    using Subscribers = std::vector<std::weak_ptr<Mailbox>>;

    static void gather(Subscribers& subscribers, const Message& message,
                       std::vector<std::shared_ptr<Mailbox>>& out);
    void deliver(const std::shared_ptr<const Message>& message, Mailbox& mailbox);
    void forgetEnded();

    std::function<void(std::string)> warn_;
    std::function<void(const Message&)> listener_;
    MemoryBudget memory_{"mailboxes and the messages that wait in them", 256};

    /// By the hash of their pattern, so that a message meets only those that are likely to want it.
    std::unordered_map<std::size_t, Subscribers> byPattern_;
    Subscribers families_;
    std::size_t subscriptionsUntilSweep_ = 0;
};

} // namespace diorama
