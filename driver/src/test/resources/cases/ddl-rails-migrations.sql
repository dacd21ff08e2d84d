-- title: A framework's migrations, with its quoting, comments and bulk clauses, stay in place
-- before
CREATE TABLE `users` (`id` bigint NOT NULL AUTO_INCREMENT PRIMARY KEY, `name` varchar(255), `created_at` datetime NOT NULL) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
INSERT INTO users VALUES (1, 'a', '2020-01-01');
-- after
ALTER TABLE `users` ADD `admin` tinyint(1) DEFAULT FALSE NOT NULL, ADD `score` decimal(8,2) DEFAULT '0.0', CHANGE `created_at` `created_at` datetime(6) NOT NULL /*application:Shop*/;
CREATE UNIQUE INDEX `index_users_on_name` USING btree ON `users` (`name`(100)) COMMENT 'x' ALGORITHM = INPLACE LOCK = NONE;
CREATE TABLE `posts` (`id` bigint NOT NULL AUTO_INCREMENT PRIMARY KEY, `user_id` bigint NOT NULL, INDEX `i` (`user_id`), CONSTRAINT `fk_rails_1`
FOREIGN KEY (`user_id`)
  REFERENCES `users` (`id`)
 ON DELETE CASCADE);
ALTER TABLE `users` ALTER COLUMN `admin` SET DEFAULT TRUE, RENAME INDEX `index_users_on_name` TO `by_name`, COMMENT 'people';
alter table users add column flag bit default b'1' not null after id, add (x double precision default 1e2, y integer unsigned default 0);
INSERT INTO users (id, name, created_at) VALUES (2, 'b', '2020-01-01 00:00:00.5');
INSERT INTO posts VALUES (1, 1), (2, 2);
DELETE FROM users WHERE id = 2;
