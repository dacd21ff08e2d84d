package io.mzmysql.replication.types.json;

import io.mzmysql.replication.types.DoubleText;
import io.mzmysql.replication.types.text.CodePoints;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;

/** MySQL's comparison of JSON values: by type first, then by value. */
final class JsonOrder {
  static final Comparator<String> KEYS =
      (a, b) -> {
        int byLength = CodePoints.utf8Length(a) - CodePoints.utf8Length(b);
        return byLength != 0 ? byLength : CodePoints.compare(a, b);
      };

  private enum Rank {
    NULL,
    NUMBER,
    STRING,
    OBJECT,
    ARRAY,
    BOOLEAN,
    DATE,
    TIME,
    DATETIME,
    OPAQUE
  }

  private JsonOrder() {}

  static int compare(Json a, Json b) {
    Rank rank = rank(a);
    int byRank = rank.compareTo(rank(b));
    if (byRank != 0) {
      return byRank;
    }
    return switch (rank) {
      case NULL -> 0;
      case NUMBER -> numbers(a, b);
      case STRING -> CodePoints.compare(((Json.Text) a).value, ((Json.Text) b).value);
      case OBJECT -> objects((Json.Members) a, (Json.Members) b);
      case ARRAY -> arrays((Json.Array) a, (Json.Array) b);
      case BOOLEAN -> Boolean.compare(((Json.Bool) a).value, ((Json.Bool) b).value);
      case DATE, TIME, DATETIME ->
          Long.compare(((Json.Temporal) a).value, ((Json.Temporal) b).value);
      case OPAQUE -> opaques((Json.Opaque) a, (Json.Opaque) b);
    };
  }

  static int hash(Json json) {
    return switch (rank(json)) {
      case NULL -> 0;
      case NUMBER -> Double.hashCode(decimal(json).doubleValue());
      case STRING -> ((Json.Text) json).value.hashCode();
      case OBJECT -> ((Json.Members) json).members.hashCode();
      case ARRAY -> ((Json.Array) json).elements.hashCode();
      case BOOLEAN -> Boolean.hashCode(((Json.Bool) json).value);
      case DATE, TIME, DATETIME -> Long.hashCode(((Json.Temporal) json).value);
      case OPAQUE -> Arrays.hashCode(((Json.Opaque) json).value);
    };
  }

  private static Rank rank(Json json) {
    if (json instanceof Json.Text) {
      return Rank.STRING;
    } else if (json instanceof Json.Members) {
      return Rank.OBJECT;
    } else if (json instanceof Json.Array) {
      return Rank.ARRAY;
    } else if (json instanceof Json.Bool) {
      return Rank.BOOLEAN;
    } else if (json instanceof Json.Opaque) {
      return Rank.OPAQUE;
    } else if (json instanceof Json.Temporal temporal) {
      return switch (temporal.kind) {
        case DATE -> Rank.DATE;
        case TIME -> Rank.TIME;
        default -> Rank.DATETIME;
      };
    }
    return json instanceof Json.Null ? Rank.NULL : Rank.NUMBER;
  }

  private static int numbers(Json a, Json b) {
    if (a instanceof Json.Real x && b instanceof Json.Real y) {
      return x.value == y.value ? 0 : Double.compare(x.value, y.value);
    }
    return decimal(a).compareTo(decimal(b));
  }

  private static BigDecimal decimal(Json number) {
    if (number instanceof Json.Int integer) {
      return integer.unsigned && integer.value < 0
          ? new BigDecimal(Long.toUnsignedString(integer.value))
          : BigDecimal.valueOf(integer.value);
    }
    return number instanceof Json.Real real
        ? DoubleText.shortest(real.value)
        : ((Json.Decimal) number).value;
  }

  private static int arrays(Json.Array a, Json.Array b) {
    for (int i = 0; i < Math.min(a.elements.size(), b.elements.size()); i++) {
      int order = compare(a.elements.get(i), b.elements.get(i));
      if (order != 0) {
        return order;
      }
    }
    return a.elements.size() - b.elements.size();
  }

  private static int objects(Json.Members a, Json.Members b) {
    int order = a.members.size() - b.members.size();
    Iterator<Map.Entry<String, Json>> left = a.members.entrySet().iterator();
    Iterator<Map.Entry<String, Json>> right = b.members.entrySet().iterator();
    while (order == 0 && left.hasNext()) {
      Map.Entry<String, Json> x = left.next();
      Map.Entry<String, Json> y = right.next();
      order = CodePoints.compare(x.getKey(), y.getKey());
      if (order == 0) {
        order = compare(x.getValue(), y.getValue());
      }
    }
    return order;
  }

  private static int opaques(Json.Opaque a, Json.Opaque b) {
    int byType = a.typeCode - b.typeCode;
    return byType != 0 ? byType : Arrays.compareUnsigned(a.value, b.value);
  }
}
