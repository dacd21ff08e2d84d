/**
 * MySQL's regular expressions, which are ICU's. The JDK's differ in syntax, in case folding and at
 * line ends, and overflow the thread's stack on long text.
 *
 * <p>Invariant: a search gives ICU's match or an error. Where the answer would depend on the
 * version of Unicode, it is refused.
 */
@NullMarked
package io.mzmysql.sql.function.regex;

import org.jspecify.annotations.NullMarked;
