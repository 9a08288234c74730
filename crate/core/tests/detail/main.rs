mod damage;
mod governor;
mod levels;
