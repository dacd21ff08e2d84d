/**
 * The plain way to run a bound query: a step for each operator, passing rows one at a time through
 * the slots of a frame. It finds the ranges of the store that conditions allow, and gives H2 the
 * costs from which it orders a join.
 *
 * <p>Invariant: a range or a hash table only ever narrows what is read. Every condition is still
 * evaluated on each row, so the choice of an index can change the time but not the answer.
 */
@NullMarked
package io.mzmysql.sql.exec;

import org.jspecify.annotations.NullMarked;
