#pragma once

#include <memory>
#include <string>
#include <vector>

namespace diorama {

/// One item of a list component. It never moves, and whoever runs it may share it.
struct ListItem {
    virtual ~ListItem() = default;

    /// What its type's fields read and write.
    virtual void* data() = 0;

    std::string key;
    bool enabled = true;

    /// The error that disabled it while it ran, if one did.
    std::string stoppedBy;
};

/// The data of any list component.
struct ItemList {
    std::vector<std::shared_ptr<ListItem>> items;
};

template <class T>
struct Item final : ListItem {
    void* data() override { return &value; }

    T value;
};

/// The C++ type of the list component whose items are T.
template <class T>
struct ListOf : ItemList {
    const T& at(std::size_t index) const { return static_cast<const Item<T>&>(*items[index]).value; }
};

} // namespace diorama
