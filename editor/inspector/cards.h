#pragma once

#include "editor/inspector/card.h"

namespace diorama {

/// The name and the active flag.
Card* makeHeadCard(EntitySource& source, const std::string& id);

/// What is wrong with the entity. It hides itself when nothing is.
Card* makeProblemsCard(EntitySource& source, const std::string& id);

Card* makePoliciesCard(EntitySource& source, const std::string& id);

/// A component's enabled flag and fields, and why it is not live.
Card* makeComponentCard(EntitySource& source, const std::string& id, const ComponentType& type);

/// The init transforms in order, with their states.
Card* makeTransformsCard(EntitySource& source, const std::string& id);

} // namespace diorama
