-- title: Constraints of tables created while the mirror is live cascade, with the child created first
-- before
-- after
SET foreign_key_checks = 0;
CREATE TABLE c (id INT PRIMARY KEY, p BIGINT UNSIGNED, FOREIGN KEY (p) REFERENCES p (id) ON DELETE SET NULL ON UPDATE CASCADE);
CREATE TABLE p (id BIGINT UNSIGNED PRIMARY KEY);
SET foreign_key_checks = 1;
INSERT INTO p VALUES (1), (18446744073709551615);
INSERT INTO c VALUES (1, 1), (2, 18446744073709551615);
UPDATE p SET id = 9223372036854775808 WHERE id = 1;
DELETE FROM p WHERE id = 18446744073709551615;
