package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Case;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;

/**
 * Choices for which MySQL sends the branch's own bytes, and not those of the merged type, unless
 * its plan stores them first.
 */
final class SentBytes {
  private static final Set<String> CHOICES = Set.of("COALESCE", "GREATEST", "LEAST");

  private final BitSet paddedSlots = new BitSet();

  void note(Slot slot, Expression value) {
    paddedSlots.set(slot.index(), isPadded(value));
  }

  /** Whether a DECIMAL may come with the leading zeros of a ZEROFILL or YEAR branch. */
  boolean isPadded(Expression value) {
    if (value instanceof Slot slot) {
      return paddedSlots.get(slot.index());
    }
    return value instanceof Case choice
        && choice.type().kind() == MySqlType.Kind.DECIMAL
        && choice.results().stream().anyMatch(this::hasZeros);
  }

  private boolean hasZeros(Expression branch) {
    Expression own = branch instanceof Conversion merged ? merged.operand() : branch;
    return own.type().zerofill() || isPadded(own);
  }

  /** A selected value, which refuses text in a binary choice that the server may convert. */
  static Expression checked(Expression value) {
    if (value instanceof Call call && CHOICES.contains(call.name()) && call.type().isBinary()) {
      return call.withChildren(call.children().stream().map(SentBytes::argument).toList());
    }
    return value;
  }

  private static Expression argument(Expression argument) {
    if (!(argument instanceof Conversion bytes) || !bytes.operand().type().isText()) {
      return checked(argument);
    }
    MySqlType type = bytes.operand().type();
    return Call.unary(
        "unconverted",
        bytes.operand(),
        bytes.type(),
        false,
        (text, frame) -> {
          byte[] own = ValueText.bytes(text, type);
          Charset results = frame.session().resultsEncoding();
          if (results != null && !Arrays.equals(own, ((String) text).getBytes(results))) {
            throw SqlError.unsupported(
                "COALESCE, GREATEST or LEAST of a binary string and text that characterSetResults converts");
          }
          return own;
        });
  }
}
