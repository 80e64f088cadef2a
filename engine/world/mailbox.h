#pragma once

#include "engine/schema/datum.h"
#include "engine/schema/diagnostic.h"

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace diorama {

struct Message {
    std::vector<Datum> parts;
    /// What its publisher needs to hand it back in its own form, such as a Lua table.
    std::shared_ptr<void> original;
    /// Where it was published, for a message that the engine may have to refuse.
    std::unique_ptr<Diagnostic> place;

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

private:
    void deliver(const std::shared_ptr<const Message>& message, Mailbox& mailbox);

    std::function<void(std::string)> warn_;
    std::vector<std::weak_ptr<Mailbox>> mailboxes_;
};

} // namespace diorama
