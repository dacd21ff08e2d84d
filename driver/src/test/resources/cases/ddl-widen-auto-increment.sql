-- title: Widening an auto-increment key leaves its row 0 alone
-- before
SET SESSION sql_mode = 'NO_AUTO_VALUE_ON_ZERO';
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT);
INSERT INTO t VALUES (0, 0), (5, 5);
-- after
SET SESSION sql_mode = DEFAULT;
ALTER TABLE t CHANGE id ID BIGINT AUTO_INCREMENT;
ALTER TABLE t MODIFY id BIGINT;
INSERT INTO t VALUES (6, 6);
