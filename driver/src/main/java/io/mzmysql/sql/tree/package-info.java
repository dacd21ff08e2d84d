/**
 * A bound query: an immutable, typed tree of relational operators that knows nothing of H2.
 *
 * <p>Invariant: every value that moves between operators lives in a numbered slot, and one operator
 * defines each slot. An operator's row consists of the slots that it and its inputs define. A slot
 * that it reads without defining is free: an enclosing operator has set it before it starts. Slots
 * are identified by their index alone, since an outer join gives the same slot another nullability.
 */
@NullMarked
package io.mzmysql.sql.tree;

import org.jspecify.annotations.NullMarked;
