package io.mzmysql.samples.bookshop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.samples.bookshop.Bookshop.Ranking;
import io.mzmysql.testkit.MirrorTest;
import io.mzmysql.testkit.MirroredDatabase;
import jakarta.persistence.OptimisticLockException;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The same tests with both URLs. */
class BookshopTest {
  private static final BigDecimal PRICE = new BigDecimal("8.50");

  @Nested
  @MirrorTest
  class OnConnectorJ extends Trade {
    OnConnectorJ(MirroredDatabase db) {
      super(db.mysqlUrl());
    }
  }

  /** With the default consistency, so that only passthrough makes reads see the writes. */
  @Nested
  @MirrorTest(options = {"passthrough=true", "consistency=eventual"})
  class OnTheMirror extends Trade {
    OnTheMirror(MirroredDatabase db) {
      super(db.mirrorUrl());
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Trade {
    private final Bookshop shop;

    Trade(String url) {
      shop = new Bookshop(url);
    }

    @AfterAll
    void close() {
      shop.close();
    }

    @Test
    void saleIsSeenAtOnce() {
      long id = shop.add("Emma", PRICE, 10);
      shop.sell(id, 3);

      assertThat(shop.book(id).stock).isEqualTo(7);
      assertThat(shop.bestSellers()).contains(new Ranking("Emma", 3, new BigDecimal("25.50")));
    }

    @Test
    void concurrentBuyersGetOnlyWhatIsInStock() {
      long id = shop.add("Ulysses", PRICE, 15);

      assertThat(IntStream.range(0, 40).parallel().filter(i -> shop.sell(id, 1)).count())
          .isEqualTo(15);
      assertThat(shop.book(id).stock).isZero();
    }

    @Test
    void editOfAChangedBookIsRefused() {
      Book edited = shop.book(shop.add("Kim", PRICE, 5));
      shop.sell(edited.id, 1);
      edited.price = BigDecimal.TEN;

      assertThatThrownBy(() -> shop.save(edited)).isInstanceOf(OptimisticLockException.class);
      assertThat(shop.book(edited.id).price).isEqualTo(PRICE);
    }

    @Test
    void titleIsUnique() {
      shop.add("Dracula", PRICE, 1);

      assertThatThrownBy(() -> shop.add("dracula", PRICE, 1))
          .isInstanceOf(ConstraintViolationException.class);
    }
  }
}
