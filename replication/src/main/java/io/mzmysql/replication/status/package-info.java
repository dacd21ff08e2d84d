/**
 * What a source reports about itself, for the system tables.
 *
 * <p>Invariant: a report is ready at once in every state, and holds no secret, row data or upstream
 * statement text.
 */
@NullMarked
package io.mzmysql.replication.status;

import org.jspecify.annotations.NullMarked;
