#pragma once

#include <memory>
#include <string>
#include <vector>

namespace diorama {

/// The names of an entity's policies. Copies share them, since a huge scene has only a few distinct lists.
class PolicyList {
public:
    using Names = std::vector<std::string>;

    PolicyList() = default;
    PolicyList(Names names)
        : names_(names.empty() ? nullptr : std::make_shared<const Names>(std::move(names))) {}
    PolicyList(std::initializer_list<std::string> names) : PolicyList(Names(names)) {}

    const Names& names() const {
        static const Names kNone;
        return names_ ? *names_ : kNone;
    }
    operator const Names&() const { return names(); }

    Names::const_iterator begin() const { return names().begin(); }
    Names::const_iterator end() const { return names().end(); }
    std::size_t size() const { return names().size(); }
    bool empty() const { return !names_; }

    void add(std::string name) {
        Names more = names();
        more.push_back(std::move(name));
        *this = std::move(more);
    }

    bool operator==(const PolicyList& other) const { return names() == other.names(); }

private:
    std::shared_ptr<const Names> names_;
};

} // namespace diorama
