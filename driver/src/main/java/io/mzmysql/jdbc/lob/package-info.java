/**
 * Large objects held in memory.
 *
 * <p>Invariant: a large object is the caller's own copy; changing it changes nothing in the mirror.
 */
@NullMarked
package io.mzmysql.jdbc.lob;

import org.jspecify.annotations.NullMarked;
